package io.poolscope.output.json;

import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread group, as a list of them has it. */
public class ThreadGroupJson extends Document {
  public @Nullable String name;
  public @Nullable Boolean virtual;
  public @Nullable Integer rank;
  public @Nullable Boolean quiet;
  public Threads threads = new Threads();
  public @Nullable Double cpuCores;
  public @Nullable Long longestStillMillis;
  public @Nullable List<PoolDetailJson.Share> time;

  ThreadGroupJson() {}

  public ThreadGroupJson(ThreadGroupSnapshot group) {
    name = group.name;
    virtual = group.virtual;
    quiet = group.isQuiet();
    threads = new Threads(group);
    cpuCores = rounded(group.cpuCores);
    longestStillMillis = group.longestStillMillis();
    time = PoolDetailJson.shares(group.time);
  }

  public static final class Threads extends Document {
    public @Nullable Integer size;
    public @Nullable Integer working;
    public @Nullable Integer idle;

    Threads() {}

    Threads(ThreadGroupSnapshot group) {
      size = group.size;
      working = group.working;
      idle = group.working == null ? null : Integer.valueOf(group.size - group.working);
    }
  }

  /** With the last seconds of its history. */
  public static class WithHistory extends ThreadGroupJson {
    public HistoryJson history = new HistoryJson();

    WithHistory() {}

    WithHistory(ThreadGroupSnapshot group, Snapshot snapshot, int seconds) {
      super(group);
      history = new HistoryJson(group.history.last(seconds), snapshot.timeMillis);
    }
  }
}
