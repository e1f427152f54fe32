package demo.shop;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The command line, as in {@code --shop.rate=20 --shop.duration=2m --shop.faults=small-pool}.
 *
 * @param rate orders a second, or 0 for none. The healthy shop keeps up with about 50, and the
 *     faults that cause a backlog need 15 or more.
 * @param duration how long the shop stays up
 * @param faults those that are on from the start
 */
@ConfigurationProperties(prefix = "shop", ignoreUnknownFields = false)
record ShopOptions(
    @DefaultValue("20") int rate,
    @DefaultValue("10m") @DurationUnit(ChronoUnit.SECONDS) Duration duration,
    @DefaultValue Set<Fault> faults) {}
