package io.poolscope.output.prometheus;

import io.poolscope.model.Deliveries;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import java.util.List;
import java.util.function.Supplier;

/** The source of scrapes. One serves every listener, so that they agree. */
public final class Metrics {
  private final Observations seen;
  private final Supplier<List<Deliveries>> deliveries;
  private final PreviousScrape previous = new PreviousScrape();

  public Metrics(Observations seen, Supplier<List<Deliveries>> deliveries) {
    this.seen = seen;
    this.deliveries = deliveries;
  }

  // Under the lock, the ledger gets its snapshots in the order in which they were taken.
  public synchronized Scrape scrape() {
    Snapshot snapshot = seen.snapshot();
    return new Scrape(
        seen.agent(),
        snapshot.pools,
        snapshot.samples,
        previous.advance(snapshot.pools),
        seen.findings(false),
        deliveries.get());
  }
}
