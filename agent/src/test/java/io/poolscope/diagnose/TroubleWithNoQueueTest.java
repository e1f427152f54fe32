package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Finding;
import io.poolscope.model.LateRun;
import io.poolscope.model.PoolKinds;
import java.util.List;
import org.junit.jupiter.api.Test;

class TroubleWithNoQueueTest {
  private final FakeJvm jvm = new FakeJvm();

  @Test
  void runsThatTakeManyTimesLongerAreASlowdownForAsLongAsThatLasts() {
    FakePool pool = jvm.pool("http", 200);
    pool.arrivals = 20;
    pool.runMillis = 30;
    jvm.staysQuiet(20);

    pool.runMillis = 1600;
    assertThat(jvm.alarm("slowdown", 12).summary)
        .contains("1.6 s", "where it took 30 ms", FakePool.FRAME);
    jvm.alarm("slowdown", 1200);
    pool.runMillis = 30;
    assertThat(jvm.pass(15)).isEmpty();
  }

  @Test
  void moreLoadOrWorkThatWasAlwaysSlowIsNoSlowdown() {
    FakePool busier = jvm.pool("http", 200);
    busier.arrivals = 5;
    FakePool slow = jvm.pool("reports", 200);
    slow.arrivals = 10;
    slow.runMillis = 1600;
    jvm.staysQuiet(20);
    busier.arrivals = 1000;
    jvm.staysQuiet(60);
  }

  @Test
  void failuresMustGoOnToBeAFinding() {
    FakePool pool = jvm.pool("mail", 2);
    pool.arrivals = 5;
    pool.failing = true;
    jvm.staysQuiet(3);
    pool.failing = false;
    jvm.staysQuiet(30);

    pool.failing = true;
    assertThat(jvm.alarm("failing-tasks", 10).summary).startsWith("100% of the runs of Save");
    pool.failing = false;
    assertThat(jvm.pass(10)).isEmpty();
  }

  @Test
  void callersThatGiveUpAreABacklogAndCancelledTimersAreNot() {
    FakePool timers = jvm.pool("timers", 2);
    timers.kind = PoolKinds.SCHEDULED;
    FakePool quotes = jvm.pool("quotes", 2);
    for (FakePool pool : List.of(timers, quotes)) {
      pool.arrivals = 60;
      pool.givenUp = 40;
    }
    Finding backlog = jvm.alarm("backlog", 11);
    assertThat(backlog.pool).isEqualTo("quotes");
    assertThat(backlog.summary).contains("At least 67% of the callers gave up", FakePool.FRAME);
  }

  @Test
  void aScheduleThatFallsEverFurtherBehindIsLateAndOneThatCatchesUpIsNot() {
    FakePool pool = jvm.pool("sync", 1);
    pool.arrivals = 1;
    for (int late = 20_000; late > 0; late -= 4000) {
      pool.lateRun = new LateRun(1000, late);
      jvm.staysQuiet(1);
    }
    jvm.staysQuiet(20);
    for (int run = 1; run <= 5; run++) {
      pool.lateRun = new LateRun(1000, 500.0 * run);
      jvm.pass(1);
    }
    assertThat(jvm.alarm("late-schedule", 1).summary).contains("every 1 s", "2.5 s late");
    assertThat(jvm.pass(15)).isEmpty();
  }
}
