package io.poolscope.model;

import java.util.List;
import java.util.Map;

/** What an agent has seen in a small program with some trouble. */
public final class SmallShop implements Observations {
  public static final long NOON = 1_767_614_400_000L;
  public static final String SECRET = "card 4111";

  @Override
  public AgentInfo agent() {
    return new AgentInfo("shop.jar", "1.0", 4242, "17.0.1", "attach", 0, List.of(), List.of());
  }

  @Override
  public Snapshot snapshot() {
    return new Snapshot(
        NOON,
        90_000,
        List.of(pool("订单", 3), pool("collect-worker", 92)),
        List.of(failure("SmsSender", 2)),
        List.of(
            new DroppedFutures(
                "订单",
                "Export",
                "discard",
                null,
                1,
                NOON,
                NOON,
                DroppedFutures.Fate.LOST,
                List.of())),
        List.of(
            new Leftover(
                LeftoverKind.LEFT,
                "订单",
                "Login",
                "shop.User.CURRENT",
                null,
                "java.lang.String",
                "shop.Login.run(Login.java:9)",
                7,
                List.of()),
            new Leftover(
                LeftoverKind.CACHE,
                "订单",
                null,
                "shop.Io.BUFFER",
                null,
                "byte[]",
                null,
                1,
                List.of())));
  }

  @Override
  public List<Finding> findings(boolean withResolved) {
    Finding open = finding("backlog", Severity.WARNING, null);
    return withResolved
        ? List.of(open, finding("rejecting", Severity.CRITICAL, NOON))
        : List.of(open);
  }

  public static Snapshot failures(long observedMillis, List<FailureGroup> groups) {
    return new Snapshot(NOON, observedMillis, List.of(), groups, List.of(), List.of());
  }

  public static FailureGroup failure(String task, long swallowed) {
    String frame = "\n\tat shop.Sms.send(Sms.java:12)\n";
    return new FailureGroup(
        "collect-worker",
        true,
        task,
        "java.io.IOException",
        "shop.Sms.send(Sms.java:12)",
        "shop.Cart.pay(Cart.java:30)",
        SECRET,
        "java.io.IOException: " + SECRET + frame,
        "java.io.IOException" + frame,
        3,
        swallowed,
        1,
        0,
        0,
        NOON - 5000,
        NOON,
        0,
        List.of());
  }

  private static Finding finding(String rule, Severity severity, Long resolved) {
    return new Finding(
        rule + "/collect-worker",
        rule,
        severity,
        "collect-worker",
        true,
        List.of(),
        Cause.DB_CONNECTION,
        "Tasks wait.",
        "Look at the database.",
        Map.of("share", 0.81),
        List.of(),
        List.of(),
        List.of(),
        NOON,
        resolved,
        null,
        null);
  }

  public static PoolSnapshot pool(String name, int queued) {
    TaskCounts tasks = new TaskCounts(700, 600, 3, 0, 0, 0L);
    Rates rates = new Rates(61, 53.2, 0);
    Timing wait =
        new Timing(608, 810.2, 790.0, 1580.0, 1690.0, 1712.4, List.of(new Bucket(2048, 608)));
    TimingTotals totals = new TimingTotals(new long[TimingTotals.BOUNDS_SECONDS.size() + 1], 0);
    return new PoolSnapshot(
        name,
        true,
        PoolKinds.THREAD_POOL,
        RunState.RUNNING,
        "demo.Collector.<init>(Collector.java:21)",
        new Instances(1, 1, 0, 0, 0, null),
        new Settings(8, 16, 500, 60_000L, false, "caller-runs"),
        new ThreadCounts(8, 8, 8, 16, 9L, 1L),
        new QueueState("ArrayBlockingQueue", queued, queued, null, 120, null),
        tasks,
        new Admissions(8, 692, 0),
        rates,
        wait,
        Timing.EMPTY,
        List.of(
            new TaskTypeSnapshot(
                "SmsSender",
                "SmsSender",
                List.of(),
                null,
                tasks,
                rates,
                wait,
                Timing.EMPTY,
                totals,
                totals,
                null,
                null)),
        List.of(
            new WorkerSnapshot(
                31, "worker\033[2J\n1", Thread.State.WAITING, true, "SmsSender", 5, 2500L, true)),
        History.empty()
            .plus(new HistoryPoint(61, 53, 0, 0, 0, 84, 8, 8, 0.1f, Float.NaN))
            .plus(new HistoryPoint(60.5f, 52, 0, 0, 0, -1, 8, 8, 812.25f, Float.NaN)),
        null,
        false);
  }
}
