package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer of /stats. */
public class StatsJson extends HeaderJson {
  public List<PoolJson> pools = emptyList();
  public List<ThreadGroupJson> threadGroups = emptyList();
  public JvmJson jvm = new JvmJson();

  StatsJson() {}

  /** With so many seconds of each row's history, or with none if that is null. */
  public StatsJson(Observations seen, @Nullable Integer seconds) {
    this(seen, seen.snapshot(), seconds);
  }

  private StatsJson(Observations seen, Snapshot snapshot, @Nullable Integer seconds) {
    super(seen.agent(), snapshot);
    RowRanks ranks = new RowRanks(snapshot, seen.findings(false));
    pools =
        each(
            snapshot.pools,
            pool ->
                ranks.ranked(
                    seconds == null
                        ? new PoolJson(pool, snapshot.samples)
                        : new PoolWithHistory(pool, snapshot, seconds)));
    threadGroups =
        each(
            snapshot.samples.census.listed(),
            group ->
                ranks.rankedGroup(
                    seconds == null
                        ? new ThreadGroupJson(group)
                        : new ThreadGroupJson.WithHistory(group, snapshot, seconds)));
    jvm = new JvmJson(snapshot.samples);
  }

  static final class PoolWithHistory extends PoolJson {
    public HistoryJson history;

    PoolWithHistory(PoolSnapshot pool, Snapshot snapshot, int seconds) {
      super(pool, snapshot.samples);
      history = new HistoryJson(pool.history.last(seconds), snapshot.timeMillis);
    }
  }
}
