package io.poolscope.it.doctor;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.doctor.LockedQueue;
import demo.doctor.LongTasks;
import demo.doctor.Neglect;
import demo.doctor.OutlivesMain;
import demo.doctor.Overload;
import demo.doctor.Starvation;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;

/**
 * Each JVM carries several incidents and their twins. In attach mode they are older than the agent.
 */
class IncidentsIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void starvationIsTracedToTheWaitingLine(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    Case starvation = host.create(Starvation.class);
    starvation.call("children", "two", 2);
    starvation.call("children", "three", 3);
    starvation.call("cycle", "east", "west");
    starvation.call("oneWay", "front", "back");
    starvation.call("laterTaskCompletes", "later");
    starvation.call("otherPoolCompletes", "helped", "helper");
    starvation.call("composedStages", "stages");
    starvation.call("latch", "latch");
    starvation.call("completionService", "completions");
    host.attachIfAbsent();

    deadlock(host, "two", "proven");
    host.awaitAlarm(
        "starvation-deadlock",
        "two",
        found ->
            assertThat(found.text("summary"))
                .containsPattern(
                    "2 workers of two wait in demo.doctor.Starvation.parent\\(.*:\\d+\\)"));
    assertThat(deadlock(host, "east", "proven").texts("otherPools")).containsExactly("west");
    deadlock(host, "stages", "proven");
    for (String pool : List.of("later", "latch", "completions")) {
      deadlock(host, pool, "probable");
    }
    host.awaitAlarm(
        "backlog",
        "front",
        oneWay -> {
          assertThat(oneWay.text("cause")).isEqualTo("subtask");
          assertThat(oneWay.texts("otherPools")).containsExactly("back");
        });
    assertThat(host.get("/findings?all=true").where("findings", "rule", "starvation-deadlock"))
        .hasSize(6);
    host.assertQuiet("three", "west", "helped", "helper");
  }

  @OnEveryJdk
  void starvationIsTracedThroughAQueueWhoseLockIsTaken(Jvm jvm) {
    Host host = jvm.launch().start();
    List<Line> queues = List.of(Line.LINKED, Line.DEQUE, Line.ARRAY, Line.SUBCLASS);
    queues.forEach(queue -> host.create(LockedQueue.class, queue.name(), queue));

    queues.forEach(queue -> deadlock(host, queue.name(), "proven"));
  }

  private static Json deadlock(Host host, String pool, String certainty) {
    Json finding =
        host.awaitAlarm(
            "starvation-deadlock",
            pool,
            found -> assertThat(found.text("evidence.certainty")).isEqualTo(certainty));
    assertThat(host.alarms(pool)).hasSize(1);
    return finding;
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void overloadIsToldFromLoadsThatOnlyLookLikeIt(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    Case overload = host.create(Overload.class);
    overload.call("thirtyfold", "flooded");
    overload.call("hiddenMax", "core-two", 2);
    overload.call("hiddenMax", "core-zero", 0);
    overload.call("growsFirst", "eager");
    overload.call("scheduler", "timers");
    overload.call("callerRuns", "handoff");
    overload.call("exportsAndPings", "mixed");
    host.attachIfAbsent();
    overload.call("burst", "burst");

    Json backlog =
        host.awaitAlarm(
            "backlog", "flooded", found -> assertThat(found.text("cause")).isEqualTo("sleep"));
    assertThat(backlog.number("evidence.submittedPerSecond"))
        .isGreaterThan(10 * backlog.number("evidence.completedPerSecond"));
    assertThat(backlog.text("summary")).contains("demo.doctor.Overload.submitOrders(");

    for (String pool : List.of("core-two", "core-zero")) {
      assertThat(host.awaitAlarm("max-unreachable", pool).text("advice"))
          .startsWith("Raise core, not max");
    }
    assertThat(host.awaitAlarm("rejecting", "handoff").text("summary")).contains("event-loop-1");
    assertThat(host.awaitAlarm("mixed-workload", "mixed").text("summary"))
        .startsWith("Overload.ping")
        .contains("behind Overload.export");
    host.assertQuiet("burst", "eager", "timers");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void neglectAndStuckTasksAreFoundAndLifelongLoopsAreNot(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    Case neglect = host.create(Neglect.class);
    neglect.call("cancelledTimers", "cancelled", false);
    neglect.call("cancelledTimers", "removed", true);
    neglect.call("poolForEachRequest", "abandoned", false);
    neglect.call("poolForEachRequest", "closed", true);
    neglect.call("awaitsOwnTermination", "closing");
    Case longTasks = host.create(LongTasks.class);
    longTasks.call("readWithoutTimeout", "quotes");
    longTasks.call("lifelongLoops", "loops");
    host.attachIfAbsent();
    neglect.call("factoryGivesUp");
    neglect.call("blocksWhileTerminating", "tidying");

    host.awaitAlarm("cancelled-pileup", "cancelled");
    assertThat(host.alarms("cancelled")).hasSize(1);
    host.awaitAlarm("stranded-tasks", "workerless");
    host.awaitAlarm(
        "shutdown-stuck",
        "closing",
        found ->
            assertThat(found.text("summary"))
                .contains("its own pool in demo.doctor.Neglect.closeDown("));
    assertThat(host.awaitAlarm("shutdown-stuck", "tidying").text("summary"))
        .contains("terminated()");
    assertThat(host.get("/stats").only("pools", "name", "tidying").text("state"))
        .isEqualTo("TIDYING");
    Json stuck = host.awaitAlarm("stuck-task", "quotes");
    assertThat(stuck.text("cause")).isEqualTo("remote-call");
    assertThat(stuck.text("evidence.frame")).startsWith("demo.doctor.LongTasks.fetchQuote(");
    assertThat(stuck.count("evidence.runningMillis")).isGreaterThan(15_000);
    Json leak =
        host.await("/findings", all -> all.only("findings", "rule", "pool-leak"))
            .only("findings", "rule", "pool-leak");
    assertThat(leak.text("pool")).startsWith("abandoned");
    assertThat(leak.text("evidence.createdBy")).startsWith("demo.");
    host.assertQuiet("loops", "removed", "closed");
    host.await("/findings", all -> assertThat(all.list("tooEarly")).isEmpty());
  }

  @OnBuildJdk
  void onlyABusyLoopIsOnTheCpu(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(LongTasks.class).call("busyLoop", "solver");

    Json stuck = host.awaitAlarm("stuck-task", "solver");
    assertThat(stuck.text("cause")).isEqualTo("cpu");
    assertThat(stuck.text("evidence.frame")).startsWith("demo.doctor.LongTasks.solve(");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void idlePoolThatOutlivesMainIsFoundButNotInAServer(Jvm jvm) {
    Host server = jvm.launch().program(OutlivesMain.class, "server").start();
    Host finished = jvm.launch().program(OutlivesMain.class).start();

    assertThat(finished.awaitAlarm("shutdown-stuck", "leftover").text("summary"))
        .startsWith("Main has ended");
    server.assertQuiet("leftover");
  }
}
