package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Activity;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.Census;
import io.poolscope.model.CpuUse;
import io.poolscope.model.Finding;
import io.poolscope.model.Framework;
import io.poolscope.model.Glob;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Instances;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKinds;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.QueueState;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.RuleSettings.PoolThresholds;
import io.poolscope.model.RunState;
import io.poolscope.model.Samples;
import io.poolscope.model.Settings;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.ThreadCounts;
import io.poolscope.model.Thresholds;
import io.poolscope.model.Timing;
import io.poolscope.sizing.Sizing;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LoadRulesTest {
  private final FakeJvm jvm = new FakeJvm();

  /** Finishes 40 tasks a second. */
  private final FakePool pool = jvm.pool("orders", 4);

  @Test
  void overloadIsABacklogWithBothRatesAndTheSubmitter() {
    pool.arrivals = 1200;
    jvm.staysQuiet(6);
    assertThat(jvm.diagnosis.doubts().tooEarly)
        .singleElement()
        .asString()
        .contains("backlog/orders");
    Finding backlog = jvm.alarm("backlog", 5);
    assertThat(backlog.severity).isEqualTo(Severity.CRITICAL);
    assertThat(backlog.summary).contains("1,200 tasks/s arrive and 40 finish", FakePool.SUBMITTER);
    assertThat(backlog.advice).contains("more threads would help", "time out");
    assertThat(jvm.diagnosis.doubts().tooEarly).isEmpty();
    jvm.alarm("backlog", 30);
  }

  @Test
  void burstThatDrainsStaysQuietEvenBesideATrickle() {
    pool.arrivals = 400;
    jvm.staysQuiet(3);
    pool.arrivals = 2;
    jvm.staysQuiet(60);
  }

  @Test
  void longBatchIsOnlyNotedUnlessItsWorkersStandInLine() {
    pool.queued = 100_000;
    jvm.staysQuiet(30);
    assertThat(jvm.diagnosis.findings(false)).extracting(f -> f.rule).containsExactly("backlog");
    pool.time = Map.of(Cause.DB_CONNECTION, 1.0);
    jvm.alarm("backlog", 2);
  }

  @Test
  void queueThatStaysLongIsABacklogThoughNothingIsRejected() {
    pool.queued = 2000;
    pool.arrivals = 40;
    assertThat(jvm.alarm("backlog", 12).summary).contains("stays long", "50 s");
  }

  @Test
  void busyPoolThatKeepsUpStaysQuiet() {
    Random random = new Random(1);
    for (int second = 0; second < 3600; second++) {
      pool.arrivals = (int) Math.round(35 + 6 * random.nextGaussian());
      jvm.staysQuiet(1);
    }
  }

  @Test
  void backlogOpensOnceUnderAnUnsteadyLoadAndResolvesAfterAResize() {
    Random random = new Random(1);
    pool.arrivals = 60;
    long since = jvm.alarm("backlog", 12).sinceMillis;
    for (int second = 0; second < 300; second++) {
      pool.arrivals = 21 + random.nextInt(40);
      assertThat(jvm.alarm("backlog", 1).sinceMillis).isEqualTo(since);
    }
    pool.threads = pool.max = 40;
    assertThat(jvm.pass(10)).isEmpty();
    assertThat(jvm.diagnosis.findings(true)).singleElement().matches(f -> f.resolvedMillis != null);
  }

  @Test
  void waitingForAConnectionIsTheCauseEvenWhenMostWorkersHaveOne() {
    pool.arrivals = 60;
    pool.max = 16;
    pool.time = Map.of(Cause.DB_QUERY, 0.6, Cause.DB_CONNECTION, 0.4);
    Finding backlog = jvm.alarm("backlog", 12);
    assertThat(backlog.cause).isEqualTo(Cause.DB_CONNECTION);
    assertThat(backlog.advice).startsWith("More threads will not help").doesNotContain("raise");
  }

  @Test
  void lockIsToldWithItsHolder() {
    pool.arrivals = 60;
    pool.time = Map.of(Cause.LOCK, 1.0);
    Activity query = new Activity(Cause.DB_QUERY, "MySQL", "acme.Cache.load", false, List.of());
    pool.holder =
        new AwaitedThread(
            AwaitedThread.Role.HOLDS_LOCK,
            "acme.Cache@1f",
            1,
            "refresher",
            AwaitedThread.Presence.AT_WORK,
            query,
            null);
    assertThat(jvm.alarm("backlog", 12).summary)
        .contains("acme.Cache@1f", "refresher", "waiting for a query (MySQL) in acme.Cache.load");
  }

  @Test
  void cpuAdviceDependsOnTheContainersLimit() {
    pool.arrivals = 60;
    pool.time = Map.of(Cause.CPU, 1.0);
    assertThat(jvm.alarm("backlog", 12).advice).contains("cores to spare");
    jvm.cpu = new CpuUse(1.5, true, 1.5);
    assertThat(jvm.alarm("backlog", 1).advice).contains("will not help", "container's 1.5 cores");
  }

  @Test
  void hiddenMaxLeadsTheStoryOfItsBacklog() {
    pool.arrivals = 60;
    pool.max = 16;
    List<Finding> incident = jvm.pass(12);
    assertThat(incident).extracting(f -> f.rule).containsExactly("max-unreachable", "backlog");
    assertThat(incident.get(0).advice).startsWith("Raise core, not max");
    assertThat(incident.get(0).severity).isEqualTo(Severity.CRITICAL);
    assertThat(incident.get(1).evidence).containsEntry("partOf", "max-unreachable/orders");
  }

  @ParameterizedTest
  @MethodSource("io.poolscope.model.PoolKinds#allButThreadPool")
  void maxIsHiddenOnlyInAPlainPool(PoolKind kind) {
    pool.kind = kind;
    pool.arrivals = 60;
    pool.max = 16;
    jvm.alarm("backlog", 12);
  }

  @Test
  void poolThatWaitsForASlowOneJoinsItsStory() {
    pool.arrivals = 60;
    pool.time = Map.of(Cause.SUBTASK, 1.0);
    pool.awaitedPool = "render";
    jvm.pool("render", 1).arrivals = 20;
    List<Finding> incident = jvm.pass(12);
    assertThat(incident).extracting(f -> f.id).containsExactly("backlog/render", "backlog/orders");
    assertThat(incident.get(1).otherPools).containsExactly("render");
    assertThat(incident.get(1).advice).contains("the slow pool is render");
  }

  @Test
  void oneBurstOfRejectionsOpensAtOnceAndARelapseStaysLonger() {
    pool.capacity = 0;
    jvm.staysQuiet(20);
    for (int quietSeconds : new int[] {22, 80}) {
      pool.arrivals = 100;
      jvm.alarm("rejecting", 1);
      pool.arrivals = 0;
      assertThat(jvm.alarm("rejecting", quietSeconds - 10).rule).isEqualTo("rejecting");
      assertThat(jvm.pass(10)).isEmpty();
    }
  }

  @Test
  void oneRejectionOfTwoTasksIsHalf() {
    pool.capacity = 0;
    pool.threads = 1;
    pool.runMillis = 1000;
    jvm.staysQuiet(20);
    pool.arrivals = 2;
    assertThat(jvm.alarm("rejecting", 1).summary)
        .contains("1 task rejected in the last 15 s, 50% of the 2 submitted");
  }

  @Test
  void callerRunsNamesTheCallingThread() {
    pool.capacity = 1;
    pool.policy = "caller-runs";
    pool.arrivals = 50;
    assertThat(jvm.alarm("rejecting", 20).summary).contains("calling thread, io-thread-1");
  }

  @Test
  void handlerThatQueuesTheTaskAgainLosesNothing() {
    pool.policy = "acme.ForceIntoQueue";
    pool.requeues = true;
    pool.arrivals = 30;
    jvm.staysQuiet(30);
    pool.requeues = false;
    pool.capacity = 0;
    pool.arrivals = 200;
    jvm.alarm("rejecting", 5);
  }

  @Test
  void shortTasksBehindLongOnesAreAMixedWorkload() {
    pool.arrivals = 40;
    pool.queued = 8;
    pool.types =
        List.of(FakePool.type("Ping", 500, 38, 900, 1), FakePool.type("Export", 20, 2, 900, 2000));
    assertThat(jvm.alarm("mixed-workload", 10).summary).startsWith("Ping").contains("Export");
    pool.types =
        List.of(FakePool.type("Ping", 500, 38, 900, 90), FakePool.type("Export", 20, 2, 900, 200));
    assertThat(jvm.pass(6)).isEmpty();
  }

  @Test
  void fullPoolIsSaturatedOnlyWhileWaitsGrow() {
    FakePool wide = jvm.pool("wide", 100);
    wide.arrivals = 1000;
    wide.queued = 10;
    jvm.staysQuiet(60);
    wide.arrivals = 1022;
    jvm.alarm("saturated", 18);
  }

  @Test
  void configuredThresholdsAreToldEvenBesideEachOther() {
    pool.arrivals = 40;
    pool.queued = 8;
    jvm.staysQuiet(20);
    jvm.diagnosis.configure(
        new RuleSettings(
            List.of(
                new PoolThresholds(new Glob("*"), new Thresholds(0.8, 1000, null, 50L)),
                new PoolThresholds(new Glob("ord*"), new Thresholds(null, 5, null, null))),
            List.of()));
    assertThat(jvm.pass(4))
        .extracting(f -> f.rule)
        .containsExactly("backlog", "slow-tasks", "saturated");
  }

  @Test
  void cancelledTasksAreAPileupAndNoBacklog() {
    pool.kind = PoolKinds.SCHEDULED;
    pool.notDue = 50_000;
    jvm.staysQuiet(20);
    pool.cancelled = 50_000;
    assertThat(jvm.alarm("cancelled-pileup", 7).advice).contains("setRemoveOnCancelPolicy");
  }

  @Test
  void tasksWithNoThreadAreStrandedAndNothingElse() {
    pool.threads = 0;
    pool.arrivals = 5;
    jvm.alarm("stranded-tasks", 6);
    jvm.alarm("stranded-tasks", 30);
  }

  @ParameterizedTest
  @MethodSource("io.poolscope.model.PoolKinds#all")
  void poolOfWhichNothingIsKnownRaisesNothing(PoolKind kind) {
    History history = History.empty();
    Diagnosis diagnosis = new Diagnosis();
    float unknown = Float.NaN;
    for (long now = 0; now < 30_000; now += 1000) {
      history =
          history.plus(
              new HistoryPoint(
                  unknown, unknown, unknown, unknown, unknown, -1, -1, -1, unknown, unknown));
      PoolSnapshot blank =
          new PoolSnapshot(
              "blank",
              false,
              kind,
              RunState.RUNNING,
              null,
              new Instances(1, 1, 0, 0, 0, null),
              Settings.NONE,
              new ThreadCounts(null, null, null, null, null, null),
              new QueueState(null, null, null, null, null, null),
              new TaskCounts(0, 0, 0, 0, 0, null),
              null,
              null,
              Timing.EMPTY,
              Timing.EMPTY,
              List.of(),
              List.of(),
              history,
              null,
              false);
      diagnosis.accept(
          new Snapshot(now, now, List.of(blank), List.of(), List.of(), List.of())
              .with(
                  Samples.NONE.with(
                      new Census(List.of(), Map.of(), List.of(), 9, 0, 9, 0, true, false),
                      JvmState.UNKNOWN,
                      Framework.NONE,
                      ApplicationPackages.UNKNOWN,
                      List.of())));
      assertThat(new Sizing(blank, Samples.NONE).advise(new int[0], 100).recommended).isNull();
    }
    assertThat(diagnosis.findings(true)).isEmpty();
    assertThat(diagnosis.doubts().tooEarly).isEmpty();
  }
}
