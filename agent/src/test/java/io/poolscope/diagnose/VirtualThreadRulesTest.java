package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Cause;
import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import io.poolscope.model.Verdict;
import org.junit.jupiter.api.Test;

class VirtualThreadRulesTest {
  private final FakeJvm jvm = new FakeJvm();

  private FakeGroup handlers(int threads, int atWork, Cause cause, long callMillis) {
    FakeGroup group = jvm.group("handler", threads);
    group.virtual = true;
    group.atWork = atWork;
    group.cause = cause;
    group.callMillis = callMillis;
    return group;
  }

  @Test
  void requestsThatKeepComingToAConnectionPoolAreABacklog() {
    handlers(118, 113, Cause.DB_CONNECTION, 2000).turnsOver = true;
    assertThat(jvm.verdict(5)).isEqualTo(Verdict.TOO_EARLY);
    Finding finding = jvm.alarm("backlog", 4);
    assertThat(finding.summary)
        .startsWith("113 of 118 virtual threads are waiting for a database connection");
    assertThat(finding.advice).startsWith("More threads will not help.");
  }

  @Test
  void aFewThatWaitBrieflyAreNoAlarmAndNoAllClear() {
    handlers(20, 10, Cause.LOCK, 100).turnsOver = true;
    assertThat(jvm.verdict(15)).isEqualTo(Verdict.UNCLEAR);
  }

  @Test
  void beingAllAtWorkIsWhatTheyAreFor() {
    handlers(500, 500, Cause.REMOTE_CALL, 200).turnsOver = true;
    assertThat(jvm.verdict(40)).isEqualTo(Verdict.HEALTHY);
  }

  @Test
  void aBatchBehindALockIsStuckOnlyOnceItStopsDraining() {
    FakeGroup batch = handlers(1000, 1000, Cause.LOCK, Long.MAX_VALUE);
    batch.newEachSecond = -5;
    jvm.staysQuiet(40);
    batch.newEachSecond = 0;
    assertThat(jvm.pass(35)).extracting(finding -> finding.rule).contains("stuck-task");
  }

  @Test
  void thousandsOfThemAreNoDangerToTheLimitOnThreads() {
    handlers(5000, 5000, Cause.SLEEP, 4000).newEachSecond = 100;
    assertThat(jvm.alarm("thread-growth", 12).severity).isEqualTo(Severity.WARNING);
  }
}
