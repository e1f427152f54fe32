package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.AgentInfo;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.List;

/** The answer of /stats. */
public class StatsJson extends HeaderJson {
  public List<PoolJson> pools = emptyList();
  public List<ThreadGroupJson> threadGroups = emptyList();
  public JvmJson jvm = new JvmJson();

  StatsJson() {}

  public StatsJson(AgentInfo agent, Snapshot snapshot) {
    super(agent, snapshot);
    pools = each(snapshot.pools, pool -> new PoolJson(pool, snapshot.samples));
    threadGroups = each(snapshot.samples.census.listed(), ThreadGroupJson::new);
    jvm = new JvmJson(snapshot.samples);
  }

  /** With the last seconds of each pool's history. */
  public StatsJson(AgentInfo agent, Snapshot snapshot, int seconds) {
    super(agent, snapshot);
    pools = each(snapshot.pools, pool -> new PoolWithHistory(pool, snapshot, seconds));
    threadGroups =
        each(
            snapshot.samples.census.listed(),
            group -> new ThreadGroupJson.WithHistory(group, snapshot, seconds));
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
