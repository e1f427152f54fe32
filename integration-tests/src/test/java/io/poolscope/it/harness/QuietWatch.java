package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Follows one pool or thread group until no rule could still raise an alarm about its load. Its
 * clock is the pool's history, which gains a point with each tick of the agent.
 */
public final class QuietWatch {
  /** The route whose answer {@link #isOver} takes. */
  public static final String STATS = "/stats?history=900";

  /** Enough for the longest wait of all: an unread failure becomes an alarm after a minute. */
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  /** The slowest rule on a load is stuck-task, at 20 s. A task can start just after a tick. */
  static final int SLOWEST_RULE_TICKS = 22;

  /** A pool that has been idle for this long is at rest, and what comes next is a new load. */
  static final int REST_TICKS = 5;

  /** What happened just before the watch needs these to reach the history and the rules. */
  static final int FRESH_TICKS = 3;

  /** After an attach, the agent still has to find the pools. */
  private static final long MILLIS_TO_APPEAR = 10_000;

  private final String pool;
  private final boolean endsAtRest;
  private long firstMillis = -1;
  private int firstTick = -1;
  private int loadBegan = -1;
  private boolean over;
  private String awaited = "a first reading";

  private QuietWatch(String pool, boolean endsAtRest) {
    this.pool = pool;
    this.endsAtRest = endsAtRest;
  }

  /** Waits out the slowest rule, even if the pool is idle. */
  public static QuietWatch inFull(String pool) {
    return new QuietWatch(pool, false);
  }

  /** Ends sooner if the pool comes to rest: the slow rules need a busy worker or a queued task. */
  static QuietWatch untilRest(String pool) {
    return new QuietWatch(pool, true);
  }

  /**
   * Takes the next reading, and fails if the pool has no row or has ever had an alarm.
   *
   * @param findings with the resolved ones, and read after {@code stats}
   */
  public boolean isOver(Json stats, Findings findings) {
    assertThat(findings.alarms(pool)).as("alarms of %s", pool).isEmpty();
    long millis = stats.count("agent.observedMillis");
    if (firstMillis < 0) {
      firstMillis = millis;
    }
    if (firstTick < 0 && millis - firstMillis < MILLIS_TO_APPEAR && !rows(stats).contains(pool)) {
      awaited = "its row";
      return false;
    }
    assertThat(rows(stats)).as("the rows, where %s should be quiet", pool).contains(pool);
    over = over || (hasWaitedOut(row(stats)) && isDecided(findings));
    return over;
  }

  private static Stream<Json> poolsAndGroups(Json stats) {
    return Stream.concat(stats.list("pools").stream(), stats.list("threadGroups").stream());
  }

  private static List<String> rows(Json stats) {
    return poolsAndGroups(stats).map(row -> row.text("name")).toList();
  }

  private Json row(Json stats) {
    return poolsAndGroups(stats)
        .filter(row -> row.text("name").equals(pool))
        .findFirst()
        .orElseThrow();
  }

  private boolean hasWaitedOut(Json row) {
    boolean[] busy = busyTicks(row);
    if (firstTick < 0) {
      firstTick = busy.length;
    }
    awaited = "the agent's ticks, at " + busy.length;
    if (busy.length < firstTick + FRESH_TICKS) {
      return false;
    }
    // Fixed once, or a load that keeps coming back would never be waited out.
    if (loadBegan < 0) {
      loadBegan = startOfLatestLoad(busy);
    }
    return busy.length - loadBegan >= SLOWEST_RULE_TICKS || (endsAtRest && isAtRest(row, busy));
  }

  /** A task that started late in the load, or a failure that nobody has read, needs longer. */
  private boolean isDecided(Findings findings) {
    Stream<String> unread =
        findings.ofRule("swallowed-exception").stream()
            .filter(finding -> finding.text("pool").equals(pool) && finding.isNull("resolved"))
            .map(finding -> finding.text("summary"));
    List<String> open = Stream.concat(findings.undecided(pool).stream(), unread).toList();
    awaited = "a verdict on " + open;
    return open.isEmpty();
  }

  private static boolean[] busyTicks(Json row) {
    boolean[] busy = new boolean[row.list("history.submitted").size()];
    for (String column : List.of("submitted", "completed", "queued", "active")) {
      List<Json> points = row.list("history." + column);
      for (int tick = 0; tick < busy.length; tick++) {
        busy[tick] |= points.get(tick).node().asDouble() > 0;
      }
    }
    return busy;
  }

  private static int startOfLatestLoad(boolean[] busy) {
    int start = 0;
    int idle = REST_TICKS;
    for (int tick = 0; tick < busy.length; tick++) {
      if (busy[tick] && idle >= REST_TICKS) {
        start = tick;
      }
      idle = busy[tick] ? 0 : idle + 1;
    }
    return start;
  }

  private static boolean isAtRest(Json row, boolean[] busy) {
    int idle = 0;
    while (idle < busy.length && !busy[busy.length - 1 - idle]) {
      idle++;
    }
    // The history leaves out timers that are not due, and those are load that is yet to come.
    return idle >= REST_TICKS
        && row.at("queue.size").node().asLong() == 0
        && row.at("threads.active").node().asLong() == 0;
  }

  @Override
  public String toString() {
    return over ? pool + " is quiet" : pool + " still awaits " + awaited;
  }
}
