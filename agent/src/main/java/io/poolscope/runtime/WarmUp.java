package io.poolscope.runtime;

import io.poolscope.jvm.JavaVersion;
import io.poolscope.log.Log;
import io.poolscope.model.Figures;
import io.poolscope.model.Observations;
import io.poolscope.output.json.HealthJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Does once at the start what would else be done first in an incident, when heap or descriptors may
 * be short. That initializes the classes of the JDK and of the libraries that the work needs.
 * ClassInitializationIT names those that are missing here.
 */
final class WarmUp {
  private interface Work {
    void run() throws IOException, GeneralSecurityException;
  }

  private WarmUp() {}

  /** JDK 8 opens its currency data for the first lambda that boxes. */
  static void lambdas() {
    attempt(() -> Stream.of(1).map(Math::abs).forEach(unused -> {}));
  }

  static void diagnosis(Observations seen, Doctor doctor) {
    attempt(doctor::warmUp);
    attempt(WarmUp::figures);
    attempt(WarmUp::streams);
    attempt(WarmUp::resources);
    attempt(() -> document(seen));
  }

  /** Only with a port, since this fixes settings of the network and of security. */
  static void requests(HttpFeature http) {
    if (http.url() != null) {
      attempt(http::warmUp);
      attempt(
          () ->
              Base64.getEncoder()
                  .encodeToString(MessageDigest.getInstance("SHA-256").digest(new byte[64])));
    }
  }

  private static void figures() {
    List<Object> unused =
        Arrays.asList(
            String.format((Locale) null, "%,d %,.1f %x", 1000, 1234.5, BigInteger.TEN),
            Instant.ofEpochSecond(1).toString(),
            Figures.duration(1.5),
            Double.parseDouble("0.123456789012345678"));
  }

  private static void streams() {
    List<Object> unused =
        Arrays.asList(
            Stream.of(2, 1)
                .sorted(Comparator.<Integer>naturalOrder().reversed())
                .distinct()
                .limit(1)
                .findFirst(),
            Stream.of(1)
                .mapToInt(Integer::intValue)
                .mapToDouble(each -> each)
                .filter(each -> each > 0)
                .max(),
            Stream.of(1).mapToInt(Integer::intValue).toArray(),
            Stream.of(1).toArray(),
            Arrays.asList(1L, 2L).subList(0, 1).stream().mapToLong(Long::longValue).max(),
            DoubleStream.builder().add(1).add(2).build().sum(),
            Stream.of(1L)
                .mapToLong(Long::longValue)
                .filter(each -> each > 0)
                .anyMatch(each -> each > 0),
            Stream.of(1)
                .collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting())));
  }

  /** As a class loader opens a class file in a folder. */
  private static void resources() throws IOException {
    new File("/dev/null").toURI().toURL().openStream().close();
  }

  private static void document(Observations seen) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Json.write(
        new RawJson()
            .with("agent", new HealthJson(seen.agent()))
            .with("figures", Arrays.asList(1000, 1L << 40, 0.1)),
        text);
    if (!parserStartsCommonPool()) {
      RawJson unused = Json.read(new ByteArrayInputStream(text.toByteArray()));
    }
  }

  /** The parser needs BigDecimal, whose initializer does so from JDK 25. */
  private static boolean parserStartsCommonPool() {
    return JavaVersion.FEATURE >= 25;
  }

  private static void attempt(Work work) {
    try {
      work.run();
    } catch (IOException
        | GeneralSecurityException
        | RuntimeException
        | LinkageError
        | OutOfMemoryError failure) {
      Log.debug("Could not warm up", failure);
    }
  }
}
