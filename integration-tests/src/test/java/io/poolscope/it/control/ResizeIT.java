package io.poolscope.it.control;

import static io.poolscope.it.control.Patches.assertRefused;
import static io.poolscope.it.control.Patches.changesOf;
import static io.poolscope.it.control.Patches.patch;
import static io.poolscope.it.control.Patches.revert;
import static io.poolscope.it.control.Patches.send;
import static io.poolscope.it.control.Patches.tunable;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.control.Stubborn;
import demo.control.Timers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Each setting changes in a running pool, whole or not at all. */
class ResizeIT {
  private static final List<Line> BOUNDED = List.of(Line.LINKED, Line.DEQUE, Line.ARRAY);

  @OnEveryJdk
  void growsAndShrinksAndRefusesWhatIsInvalid(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "sizes", 2, Line.UNBOUNDED);
    pool.call("holdWorkers");
    pool.call("queueSlowTasks", 6);
    pool.call("offer", 20);

    patch(host, "sizes", "'core':8,'max':8");
    assertThat(pool.call("sizes")).isEqualTo("8/8");
    assertThat(pool.call("workerTraits", 8)).isEqualTo("[main daemon=false loader=true]");
    patch(host, "sizes", "'core':1,'max':1");
    assertRefused(send(host, "sizes", "'core':9,'max':4,'queueCapacity':5"), 400, "above max");

    assertThat(pool.call("sizes")).isEqualTo("1/1");
    assertThat(pool.count("release")).isEqualTo(20);
    assertThat(pool.count("room")).isEqualTo(Integer.MAX_VALUE);
    host.awaitPool("sizes", row -> assertThat(row.count("threads.size")).isOne());
  }

  @OnEveryJdk
  void setsTimeoutsAndPolicyInAnOrderThatThePoolTakes(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "rest", 2, Line.LINKED);

    assertRefused(send(host, "rest", "'allowCoreTimeout':true"), 400, "keep-alive above 0");
    Json change =
        patch(
            host, "rest", "'allowCoreTimeout':true,'keepAliveMillis':90000,'rejection':'discard'");
    assertThat(pool.call("rest")).isEqualTo("90000 true DiscardPolicy");
    assertThat(change.texts("warnings")).anyMatch(warning -> warning.contains("futures"));

    assertThat(revert(host, change).statusCode()).isEqualTo(200);
    assertThat(pool.call("rest")).isEqualTo("0 false AbortPolicy");
    pool.call("useOwnHandler");
    assertRefused(send(host, "rest", "'rejection':'abort'"), 409, "left alone");
  }

  @OnEveryJdk
  void aShrinkBelowTheSizeKeepsEveryTaskAndTheBound(Jvm jvm) {
    Host host = jvm.launch().shared();
    for (Line line : BOUNDED) {
      String name = "shrink" + line;
      Case pool = tunable(host, name, 2, line);
      pool.call("holdWorkers");
      pool.call("offer", 80);

      patch(host, name, "'queueCapacity':10,'force':true");
      assertThat(pool.count("offer", 100)).isZero();
      assertThat(pool.count("room")).isZero();
      assertThat(host.pool(name).count("settings.queueCapacity")).isEqualTo(80);
      assertThat(host.pool(name).count("queue.requestedCapacity")).isEqualTo(10);

      assertThat(pool.count("release")).isEqualTo(80);
      host.awaitPool(
          name,
          row -> {
            assertThat(row.count("settings.queueCapacity")).isEqualTo(10);
            assertThat(row.isNull("queue.requestedCapacity")).isTrue();
          });
      pool.call("holdWorkers");
      assertThat(pool.count("offer", 100)).isEqualTo(10);
      assertThat(changesOf(host, name)).hasSize(1);
    }
  }

  @OnEveryJdk
  void aLargerQueueWakesBlockedProducers(Jvm jvm) {
    Host host = jvm.launch().shared();
    for (Line line : BOUNDED) {
      Case pool = tunable(host, "grow" + line, 2, line);
      pool.call("holdWorkers");
      pool.call("offer", 100);
      pool.call("startPutting");

      patch(host, "grow" + line, "'queueCapacity':150,'force':true");

      Eventually.holds(() -> assertThat(pool.count("accepted")).isEqualTo(101));
      assertThat(pool.count("offer", 100)).isEqualTo(49);
      assertThat(pool.count("release")).isEqualTo(150);
    }
  }

  @OnEveryJdk
  void anArrayIsNotSwappedUnderAThreadThatHasReadIt(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "drained", 2, Line.ARRAY);
    pool.call("holdWorkers");
    pool.call("offer", 5);
    pool.call("jamDrains");

    assertRefused(send(host, "drained", "'queueCapacity':7,'force':true"), 503, "old array");

    assertThat(pool.count("finishDrains")).isEqualTo(4);
    patch(host, "drained", "'queueCapacity':7,'force':true");
    assertThat(pool.count("room")).isEqualTo(7);
    assertThat(pool.count("release")).isEqualTo(5);
  }

  @OnEveryJdk
  void aPoolThatIsMadeAgainGetsTheResize(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "again", 2, Line.LINKED);
    Json old = patch(host, "again", "'core':3,'max':3");
    pool.call("holdWorkers");
    pool.call("shutDown");
    assertRefused(send(host, "again", "'max':4"), 409, "shut down");

    pool.call("makeAgain");
    patch(host, "again", "'core':5,'max':5");
    pool.call("release");

    assertThat(host.pool("again").count("settings.core")).isEqualTo(5);
    // Until the old pool has ended, an undo still reaches it.
    host.awaitPool("again", now -> assertThat(now.count("instanceStates.stopping")).isZero());
    assertRefused(revert(host, old), 409, "no pool that still runs");
    assertThat(pool.call("sizes")).isEqualTo("5/5");
  }

  @OnBuildJdk
  void warnsOfWhatHasNoEffectAndBoundsAnUnboundedQueue(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "endless", 2, Line.UNBOUNDED);

    Json preview = patch(host, "endless", "'max':16,'dryRun':true");
    assertThat(preview.texts("warnings")).singleElement().asString().contains("has no effect");
    assertThat(preview.count("after.max")).isEqualTo(16);
    assertThat(patch(host, "endless", "'max':2").isNull("id")).isTrue();
    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(changesOf(host, "endless")).isEmpty();

    patch(host, "endless", "'settings':{'queueCapacity':5,'core':null}");
    assertThat(pool.count("room")).isEqualTo(5);
    patch(host, "endless", "'queueCapacity':-1");
    assertThat(pool.count("room")).isEqualTo(Integer.MAX_VALUE);
  }

  @OnBuildJdk
  void asksForForceWhereSomethingCouldBreak(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case single = tunable(host, "single", 1, Line.UNBOUNDED);
    tunable(host, "array", 2, Line.ARRAY);
    List<Case> twins = Stream.of(2, 3).map(n -> tunable(host, "twins", n, Line.LINKED)).toList();

    HttpResponse<String> refusal = send(host, "single", "'core':2,'max':2");
    assertRefused(refusal, 409, "in order");
    assertThat(Json.parse(refusal.body()).flag("needsForce")).isTrue();
    assertRefused(send(host, "array", "'queueCapacity':5"), 409, "iterators");
    assertRefused(send(host, "twins", "'core':6,'max':6"), 409, "2 pools");

    patch(host, "single", "'core':2,'max':2,'force':true");
    Json both = patch(host, "twins", "'core':6,'max':6,'force':true");
    assertThat(single.call("sizes")).isEqualTo("2/2");
    assertThat(twins).map(twin -> twin.call("sizes")).containsExactly("6/6", "6/6");
    revert(host, both);
    assertThat(twins).map(twin -> twin.call("sizes")).containsExactly("2/2", "3/3");
  }

  @OnEveryJdk
  void aSchedulerTakesAnotherCoreButNoQueue(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case timers = host.create(Timers.class, "timers");

    assertRefused(send(host, "timers", "'core':3"), 409, "in order");
    assertRefused(send(host, "timers", "'core':0,'keepAliveMillis':0"), 409, "spins");
    assertRefused(send(host, "timers", "'queueCapacity':5"), 409, "DelayedWorkQueue");
    patch(host, "timers", "'core':3,'force':true");

    assertThat(timers.count("core")).isEqualTo(3);
  }

  @OnBuildJdk
  void refusesAQueueThatCannotBeResized(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case handOff = tunable(host, "handoff", 2, Line.SYNCHRONOUS);
    tunable(host, "own", 2, Line.SUBCLASS);
    tunable(host, "huge", 2, Line.ARRAY);

    assertRefused(send(host, "handoff", "'max':4,'queueCapacity':5"), 409, "SynchronousQueue");
    assertRefused(send(host, "handoff", "'rejection':'discard-oldest'"), 409, "overflows");
    assertRefused(send(host, "own", "'queueCapacity':5"), 409, "OwnQueue");
    assertRefused(send(host, "huge", "'queueCapacity':9000000,'force':true"), 409, "every slot");
    assertRefused(send(host, "huge", "'queueCapacity':-1,'force':true"), 409, "every slot");
    assertThat(handOff.call("sizes")).isEqualTo("2/2");
  }

  @OnJdk({8, 17})
  void leavesQueuesAloneWhereFinalFieldsAreConstants(Jvm jvm) {
    Host host =
        jvm.launch()
            .flags("-XX:+UnlockExperimentalVMOptions", "-XX:+TrustFinalNonStaticFields")
            .start();
    Case pool = tunable(host, "trusted", 2, Line.LINKED);

    assertRefused(send(host, "trusted", "'queueCapacity':5"), 409, "TrustFinalNonStaticFields");
    patch(host, "trusted", "'max':3");
    assertThat(pool.call("sizes")).isEqualTo("2/3");
  }

  @OnBuildJdk
  void rollsBackWhenThePoolsOwnCodeRefuses(Jvm jvm) {
    Host host = jvm.launch().shared();
    Map.of("THROWS", "UnsupportedOperationException", "IGNORES", "did not keep the new core")
        .forEach(
            (way, words) -> {
              Case pool = host.create(Stubborn.class, way, way);

              assertRefused(send(host, way, "'core':4,'max':4,'queueCapacity':200"), 409, words);

              assertThat(pool.call("settings")).isEqualTo("2/2/100");
              assertThat(changesOf(host, way))
                  .map(change -> change.text("source"))
                  .containsExactly("http", "rollback");
            });
    assertThat(host.text("/changes")).doesNotContain("secret");
  }

  @OnBuildJdk
  void aSetterThatHangsHoldsUpNothingElse(Jvm jvm) {
    Host host = jvm.launch().start();
    Case freed = host.create(Stubborn.class, "freed", Stubborn.Way.BLOCKS);
    host.create(Stubborn.class, "hung", Stubborn.Way.BLOCKS);
    tunable(host, "other", 2, Line.LINKED);

    Stream.of("freed", "hung")
        .map(name -> CompletableFuture.supplyAsync(() -> send(host, name, "'core':4,'max':4")))
        .toList()
        .forEach(answer -> assertRefused(answer.join(), 503, "have not answered"));
    patch(host, "other", "'max':3");
    freed.call("letGo");

    Eventually.holds(() -> assertThat(changesOf(host, "freed")).hasSize(2));
    assertThat(freed.call("settings")).isEqualTo("2/2/100");
    host.exit().succeeded();
  }
}
