package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.AwaitedTask;
import io.poolscope.model.AwaitedTask.Link;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.Finding;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolKinds;
import io.poolscope.model.RunState;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StandstillRulesTest {
  private final FakeJvm jvm = new FakeJvm();
  private final FakePool pool = jvm.pool("orders", 2);

  private void await(FakePool waiting, int workers, Link link, FakePool awaited) {
    waiting.held = workers;
    waiting.time = Map.of(Cause.SUBTASK, 1.0);
    awaited.queued += workers;
    for (int worker = 0; worker < workers; worker++) {
      jvm.awaited.put(
          waiting.threadId(worker), new AwaitedTask(link, 1, awaited.name, awaited.threadIds()));
    }
  }

  @Test
  void starvedPoolIsOneFindingHoweverLongItLasts() {
    await(pool, 2, Link.QUEUED, pool);
    pool.arrivals = 50;
    assertThat(jvm.alarm("starvation-deadlock", 3).summary).contains("Proven", FakePool.FRAME);
    jvm.alarm("starvation-deadlock", 120);
    assertThat(jvm.diagnosis.doubts().tooEarly).isEmpty();
  }

  @Test
  void oneFreeWorkerIsNoDeadlock() {
    pool.threads = pool.max = 3;
    await(pool, 2, Link.QUEUED, pool);
    jvm.staysQuiet(15);
  }

  @Test
  void weakerEvidenceTakesLongerAndIsCalledProbable() {
    await(pool, 2, Link.PROBABLY_QUEUED, pool);
    jvm.staysQuiet(5);
    assertThat(jvm.alarm("starvation-deadlock", 3).evidence).containsEntry("certainty", "probable");
  }

  @Test
  void cycleOfPoolsAndItsVictimsAreOneFinding() {
    FakePool billing = jvm.pool("billing", 1);
    await(pool, 2, Link.QUEUED, billing);
    await(billing, 1, Link.QUEUED, pool);
    await(jvm.pool("api", 3), 3, Link.QUEUED, pool);
    Finding deadlock = jvm.alarm("starvation-deadlock", 40);
    assertThat(deadlock.pool).isEqualTo("billing");
    assertThat(deadlock.otherPools).containsExactly("api", "orders");
  }

  @Test
  void workerBlockedOnALockOfAStarvedOneClosesTheDeadlock() {
    await(pool, 1, Link.QUEUED, pool);
    pool.held = 2;
    pool.holder =
        new AwaitedThread(
            AwaitedThread.Role.HOLDS_LOCK,
            "acme.Cache@1",
            pool.threadId(0),
            "orders-0",
            AwaitedThread.Presence.AT_WORK,
            null,
            null);
    assertThat(jvm.alarm("starvation-deadlock", 4).summary).contains("for a lock");
  }

  @Test
  void taskFarPastItsKindIsStuckWithin15Seconds() {
    pool.arrivals = 5;
    jvm.staysQuiet(10);
    pool.held = 1;
    pool.time = Map.of(Cause.REMOTE_CALL, 1.0);
    Finding stuck = jvm.alarm("stuck-task", 12);
    assertThat(stuck.cause).isEqualTo(Cause.REMOTE_CALL);
    assertThat(stuck.summary).contains("for 12 s", "up to 100 ms", FakePool.FRAME);
  }

  @Test
  void taskWithNoHistoryIsTooEarlyToTellAndThenStuck() {
    pool.held = 1;
    pool.time = Map.of(Cause.REMOTE_CALL, 1.0);
    for (int second = 0; second < 15; second++) {
      jvm.staysQuiet(1);
      assertThat(jvm.diagnosis.doubts().tooEarly).isNotEmpty();
    }
    assertThat(jvm.diagnosis.doubts().tooEarly).singleElement().asString().contains("stuck-task");
    jvm.alarm("stuck-task", 10);
  }

  @Test
  void lifelongLoopsAreNeitherStuckNorUndecided() {
    pool.held = 2;
    pool.heldAwaitWork = true;
    FakePool poller = jvm.pool("poller", 1);
    poller.held = 1;
    poller.heldMove = true;
    FakePool jetty = jvm.pool("jetty", 8);
    jetty.kind = PoolKinds.JETTY;
    jetty.arrivals = 10;
    jetty.held = 3;
    jetty.heldAwaitWork = true;
    jvm.staysQuiet(600);
    assertThat(jvm.diagnosis.doubts().tooEarly).isEmpty();
  }

  @Test
  void shutdownIsStuckOnlyOnceNothingMoves() {
    pool.state = RunState.SHUTDOWN;
    pool.queued = 400;
    pool.instances = new Instances(1, 0, 1, 0, 0, 60_000L);
    jvm.staysQuiet(15);
    pool.held = 2;
    assertThat(jvm.alarm("shutdown-stuck", 20).summary).contains("Save still runs on orders-");
  }

  @Test
  void idlePoolThatOutlivesMainIsAnAlarmUnlessAnotherPoolServes() {
    FakePool acceptor = jvm.pool("acceptor", 1);
    acceptor.held = 1;
    acceptor.heldAwaitWork = true;
    jvm.mainEnded = true;
    jvm.staysQuiet(30);
    acceptor.held = 0;
    assertThat(jvm.pass(8))
        .extracting(f -> f.id)
        .containsExactly("shutdown-stuck/orders", "shutdown-stuck/acceptor");
  }

  @Test
  void poolsThatPileUpAreOneLeakWithThePlace() {
    for (int made = 1; made <= 12; made++) {
      pool.threads = made;
      pool.instances = new Instances(made, made, 0, 0, Math.max(0, made - 5), null);
      jvm.pass(1);
    }
    assertThat(jvm.alarm("pool-leak", 1).summary).contains("12 pools", pool.createdBy);
  }

  @Test
  void poolsThatASlowStartSetsUpInAdvanceAreNoLeak() {
    for (int made = 1; made <= 12; made++) {
      pool.threads = made / 4;
      pool.instances = new Instances(made, made, 0, 0, made, null);
      jvm.staysQuiet(1);
    }
    jvm.staysQuiet(10);
  }

  @Test
  void manyNamedPoolsThatAFactoryMadeAtOneTimeAreNoLeak() {
    for (int i = 0; i < 80; i++) {
      FakePool made = jvm.pool("service" + i, 4);
      made.createdBy = "acme.Threads.newPool(Threads.java:9)";
      made.instances = new Instances(1, 1, 0, 0, 1, null);
    }
    jvm.staysQuiet(10);
  }

  @Test
  void closedPoolsStripesAndAFactoryMethodAreNoLeak() {
    FakePool stripes = jvm.pool("stripe", 1);
    stripes.instances = new Instances(128, 128, 0, 0, 128, null);
    for (int second = 1; second <= 30; second++) {
      pool.instances = new Instances(100 * second, second % 12, 0, 0, 0, null);
      FakePool made = jvm.pool("service" + second, 1);
      made.createdBy = "acme.Threads.newPool(Threads.java:9)";
      made.instances = new Instances(1, 1, 0, 0, 1, null);
      jvm.staysQuiet(1);
    }
  }
}
