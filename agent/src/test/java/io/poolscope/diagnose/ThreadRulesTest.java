package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Cause;
import io.poolscope.model.CpuUse;
import io.poolscope.model.Finding;
import io.poolscope.model.Glob;
import io.poolscope.model.Occupation;
import io.poolscope.model.RuleName;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Severity;
import io.poolscope.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules on thread groups and on the JVM as a whole. */
class ThreadRulesTest {
  private final FakeJvm jvm = new FakeJvm();

  @Test
  void aGroupInSlowCallsAtOneLineIsSaturatedWithinTheFirstWatch() {
    FakeGroup group = jvm.group("io", 66);
    group.atWork = 64;
    group.callMillis = 10_000;

    Finding finding = jvm.alarm("saturated", 8);
    assertThat(finding.cause).isEqualTo(Cause.REMOTE_CALL);
    assertThat(finding.summary).contains("64 of 66", FakePool.FRAME);
    assertThat(finding.isOfPool).isFalse();
    jvm.alarm("saturated", 120);
  }

  @Test
  void aGroupThatIsMerelyAtWorkIsHealthyAndOneThatIsFullyBusyUnclear() {
    FakeGroup group = jvm.group("io", 20);
    group.atWork = 14;
    assertThat(jvm.verdict(60)).isEqualTo(Verdict.HEALTHY);

    group.atWork = 20;
    assertThat(jvm.verdict(10)).isEqualTo(Verdict.UNCLEAR);
    assertThat(jvm.diagnosis.doubts().unclear)
        .singleElement()
        .asString()
        .contains("io: All of its 20 threads", FakePool.FRAME, "look at");

    group.atWork = 0;
    assertThat(jvm.verdict(6)).isEqualTo(Verdict.HEALTHY);
  }

  @Test
  void aListenerThatHangsGetsNoAllClearAndIsThenStuck() {
    FakeGroup listener = jvm.group("listener", 1);
    listener.atWork = 1;
    listener.callMillis = Long.MAX_VALUE;
    for (int second = 1; second < 20; second++) {
      assertThat(jvm.verdict(1)).isEqualTo(Verdict.TOO_EARLY);
    }
    assertThat(jvm.alarm("stuck-task", 1).summary).contains("listener-1", FakePool.FRAME);
    assertThat(jvm.diagnosis.doubts().unclear).isEmpty();
  }

  @Test
  void aBareSocketThatMayBeAQuietConnectionIsUnclear() {
    FakeGroup reader = jvm.group("reader", 1);
    reader.atWork = 1;
    reader.occupation = Occupation.DOUBTFUL;
    reader.callMillis = Long.MAX_VALUE;
    assertThat(jvm.verdict(25)).isEqualTo(Verdict.UNCLEAR);
  }

  @Test
  void anIgnoreTakesAGroupsName() {
    jvm.diagnosis.configure(
        new RuleSettings(
            List.of(),
            List.of(
                new RuleSettings.Ignore(RuleName.STUCK_TASK, new Glob("long-*")),
                new RuleSettings.Ignore(RuleName.SATURATED, new Glob("long-*")))));
    FakeGroup poller = jvm.group("long-poll", 8);
    poller.atWork = 8;
    poller.callMillis = Long.MAX_VALUE;
    assertThat(jvm.verdict(60)).isEqualTo(Verdict.HEALTHY);
  }

  @Test
  void threadsThatPileUpInACallAreGrowthAndCriticalOnceTheyAreVeryMany() {
    FakeGroup group = jvm.group("request", 0);
    group.newEachSecond = 10;
    group.callMillis = Long.MAX_VALUE;
    assertThat(jvm.pass(10).get(0))
        .returns("thread-growth", f -> f.rule)
        .returns(Severity.WARNING, f -> f.severity);
    assertThat(jvm.pass(400).get(0))
        .returns("thread-growth", f -> f.rule)
        .returns(Severity.CRITICAL, f -> f.severity);
  }

  @Test
  void idleThreadsThatPileUpAreUnclearAndThenALeak() {
    FakeGroup group = jvm.group("Timer", 0);
    group.newEachSecond = 1;
    group.occupation = Occupation.IDLE;
    group.callMillis = Long.MAX_VALUE;
    assertThat(jvm.verdict(40)).isEqualTo(Verdict.UNCLEAR);
    assertThat(jvm.alarm("thread-growth", 200).advice).contains("never closed");
  }

  private FakePool overloaded() {
    FakePool pool = jvm.pool("orders", 2);
    pool.arrivals = 50;
    return pool;
  }

  @Test
  void collectionIsNamedFirstAndNobodyIsToldToAddThreads() {
    overloaded().held = 1;
    jvm.gcShare = 0.95;

    List<Finding> alarms = jvm.pass(60);
    assertThat(alarms).extracting(f -> f.rule).containsExactly("gc-pressure", "backlog");
    assertThat(alarms)
        .allSatisfy(
            f -> {
              assertThat(f.cause).isEqualTo(Cause.GC);
              assertThat(f.summary).startsWith("The JVM spends 95%");
              assertThat(f.advice).startsWith("More threads will not help");
            });
    assertThat(alarms.get(1).evidence).containsEntry("partOf", "gc-pressure/~jvm");
  }

  @Test
  void collectionIsCriticalOnceItHoldsAPoolUp() {
    jvm.gcShare = 0.4;
    assertThat(jvm.alarm("gc-pressure", 10).severity).isEqualTo(Severity.WARNING);
    overloaded();
    assertThat(jvm.pass(15).get(0))
        .returns("gc-pressure", f -> f.rule)
        .returns(Severity.CRITICAL, f -> f.severity);
  }

  @Test
  void throttlingIsUnclearAloneAndTheCauseOfABacklog() {
    jvm.throttledShare = 0.9;
    assertThat(jvm.verdict(10)).isEqualTo(Verdict.UNCLEAR);

    overloaded();
    Finding backlog = jvm.alarm("backlog", 15);
    assertThat(backlog.summary).startsWith("The container runs out of its CPU quota 90%");
    assertThat(backlog.advice).startsWith("More threads will not help");
  }

  @Test
  void oneStopMakesNoTaskStuckAndStopsThatRecurAreUnclear() {
    FakePool pool = jvm.pool("orders", 2);
    pool.arrivals = 5;
    jvm.staysQuiet(30);
    pool.held = 1;
    pool.heldMillis = 25_000;
    jvm.stalled(25_000);
    jvm.staysQuiet(3);
    pool.held = 0;
    assertThat(jvm.verdict(1)).isEqualTo(Verdict.HEALTHY);

    for (int second = 0; second < 40; second++) {
      jvm.stalled(600);
      jvm.pass(1);
    }
    assertThat(jvm.diagnosis.doubts().unclear)
        .singleElement()
        .asString()
        .startsWith("~jvm: The whole JVM stood still");
  }

  @Test
  void seventyPercentOfTheCpuIsHealthyAndAllOfItUnclear() {
    jvm.cpu = new CpuUse(2, false, 1.4);
    assertThat(jvm.verdict(60)).isEqualTo(Verdict.HEALTHY);
    jvm.cpu = new CpuUse(2, false, 1.97);
    assertThat(jvm.verdict(6)).isEqualTo(Verdict.UNCLEAR);
  }
}
