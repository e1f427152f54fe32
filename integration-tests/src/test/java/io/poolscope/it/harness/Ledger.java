package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** The counts of a pool or a task type, to compare in one piece. */
public record Ledger(long submitted, long completed, long failed, long rejected, long removed) {
  public static Ledger of(Json poolOrTaskType) {
    Json tasks = poolOrTaskType.at("tasks");
    return new Ledger(
        tasks.count("submitted"),
        tasks.count("completed"),
        tasks.count("failed"),
        tasks.count("rejected"),
        tasks.count("removed"));
  }

  public static Ledger allCompleted(long tasks) {
    return new Ledger(tasks, tasks, 0, 0, 0);
  }

  /** Waits until the pool has just these counts. */
  public Json awaitIn(Host host, String pool) {
    return host.awaitPool(pool, now -> assertThat(of(now)).as(pool).isEqualTo(this));
  }
}
