package io.poolscope.it.control;

import static io.poolscope.it.control.Patches.assertRefused;
import static io.poolscope.it.control.Patches.changesOf;
import static io.poolscope.it.control.Patches.patch;
import static io.poolscope.it.control.Patches.revert;
import static io.poolscope.it.control.Patches.send;
import static io.poolscope.it.control.Patches.tunable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.attach.Introspection;
import demo.control.Console;
import demo.control.Line;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** The commands, the log, and every way back. */
class UndoIT {
  @OnBuildJdk
  void theCommandsResizeListAndRevert(Jvm jvm) {
    Host host = jvm.launch().start();
    Case pool = tunable(host, "mail", 2, Line.LINKED);
    long pid = host.pid();

    Exit dryRun = jvm.poolscope("resize", pid, "mail", "--queue", "unbounded", "--dry-run");
    Exit resize =
        jvm.poolscope(
            "resize", pid, "mail", "--core=8", "--max=8", "--for=10m", "--reason=sale\u001b[2J");
    assertThat(dryRun.succeeded().stdout()).contains("Dry run", "queue 100 -> unbounded");
    assertThat(resize.succeeded().stdout()).contains("Change 1", "core 2 -> 8, max 2 -> 8; until");
    assertThat(pool.call("sizes")).isEqualTo("8/8");
    assertThat(pool.count("room")).isEqualTo(100);
    host.process().awaitStderr("Change 1 of mail by local \\(cli\\).*Reason: sale\\\\u001b");

    assertThat(jvm.poolscope("revert", pid, 1, "--json").succeeded().json().count("undoes"))
        .isOne();
    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(jvm.poolscope("changes", pid).succeeded().stdout())
        .contains("undone by 2", "undoes 1")
        .doesNotContain("\u001b");
    assertThat(jvm.poolscope("revert", pid, 1).status()).isEqualTo(3);
    assertThat(jvm.poolscope("resize", pid, "mail").status()).isEqualTo(2);
    assertThat(host.get("/report").list("changes")).hasSize(2);
  }

  @OnBuildJdk
  void aTemporaryChangeUndoesItself(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "brief", 2, Line.LINKED);

    Json change = patch(host, "brief", "'core':8,'max':8,'queueCapacity':500,'forSeconds':1");

    Eventually.holds(() -> assertThat(changesOf(host, "brief")).hasSize(2));
    Json undo = changesOf(host, "brief").get(1);
    assertThat(undo.text("source")).isEqualTo("expiry");
    assertThat(undo.count("undoes")).isEqualTo(change.count("id"));
    assertThat(undo.count("before.core")).isEqualTo(8);
    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(pool.count("room")).isEqualTo(100);
  }

  @OnBuildJdk
  void aMaxThatEndsUnderAHigherCoreGoesBackWithThatCore(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "stacked", 2, Line.LINKED);
    patch(host, "stacked", "'max':8,'forSeconds':600");
    Json core = patch(host, "stacked", "'core':8,'forSeconds':600");

    // Asking again shortens each, so that their order does not depend on the machine's speed.
    patch(host, "stacked", "'max':8,'forSeconds':1");
    Eventually.holds(() -> assertThat(changesOf(host, "stacked")).hasSize(4));
    assertThat(pool.call("sizes")).isEqualTo("8/8");
    patch(host, "stacked", "'core':8,'forSeconds':1");

    Eventually.holds(() -> assertThat(changesOf(host, "stacked")).hasSize(6));
    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(core.texts("warnings")).anyMatch(warning -> warning.contains("max stays at 8"));
    assertThat(changesOf(host, "stacked").get(3).texts("warnings"))
        .anyMatch(warning -> warning.contains("back to 2 once core allows"));
  }

  @OnBuildJdk
  void askingAgainForLessTimeEndsTheChangeWhenTheAnswerSays(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "shortened", 2, Line.LINKED);
    patch(host, "shortened", "'core':8,'max':8,'forSeconds':600");

    Json again = patch(host, "shortened", "'core':8,'max':8,'forSeconds':1");

    Eventually.holds(() -> assertThat(changesOf(host, "shortened")).hasSize(3));
    assertThat(pool.call("sizes")).isEqualTo("2/2");
    List<Json> log = changesOf(host, "shortened");
    assertThat(log.get(0).count("undoneBy")).isEqualTo(again.count("id"));
    assertThat(log.get(2).count("undoes")).isEqualTo(again.count("id"));
    assertThat(Instant.parse(log.get(2).text("time")))
        .isAfterOrEqualTo(Instant.parse(again.text("expires")));
  }

  @OnBuildJdk
  void theApplicationsOwnChangeIsLoggedAndStopsARevert(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "tuned", 2, Line.LINKED);

    pool.call("setSizes", 3);
    Eventually.holds(() -> assertThat(changesOf(host, "tuned")).hasSize(1));
    Json own = changesOf(host, "tuned").get(0);
    assertThat(own.text("source")).isEqualTo("application");
    assertThat(List.of(own.count("before.core"), own.count("after.core"))).containsExactly(2L, 3L);

    Json change = patch(host, "tuned", "'core':4,'max':4");
    pool.call("setSizes", 5);
    assertRefused(revert(host, change), 409, "changed again since");
    assertThat(pool.call("sizes")).isEqualTo("5/5");
  }

  @OnEveryJdk
  void detachUndoesTemporaryChangesAndLeavesNothing(Jvm jvm) throws Exception {
    Host host = jvm.launch().start();
    Case console = host.create(Console.class);
    Case pool = tunable(host, "left", 2, Line.ARRAY);
    Case full = tunable(host, "full", 2, Line.LINKED);
    full.call("holdWorkers");
    full.call("offer", 80);
    Eventually.holds(() -> assertThat(console.count("count", "io.poolscope:*")).isEqualTo(3));
    patch(host, "left", "'max':4");
    patch(host, "left", "'core':8,'max':8,'queueCapacity':7,'forSeconds':600,'force':true");
    patch(host, "left", "'core':9,'max':9,'forSeconds':600");
    patch(host, "full", "'queueCapacity':10");

    host.detach();

    assertThat(pool.call("sizes")).isEqualTo("2/4");
    assertThat(pool.count("room")).isEqualTo(100);
    assertThat(full.count("release")).isEqualTo(80);
    assertThat(console.count("count", "io.poolscope:*")).isZero();
    host.process().awaitStderr("A queue keeps the capacity 80");
    Case jvmItself = host.create(Introspection.class);
    Eventually.holds(
        () -> assertThat(jvmItself.call("threadsOtherThan", "left")).doesNotContain("poolscope"));
  }

  @OnBuildJdk
  void theAuditFileHoldsEveryAcknowledgedChangeAfterAKill(Jvm jvm) throws IOException {
    Path audit = jvm.folder().resolve("audit.jsonl");
    Host first = jvm.launch().option("audit-file", audit).start();
    tunable(first, "audited", 2, Line.LINKED);
    List<Long> acknowledged = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> operator =
        CompletableFuture.runAsync(
            () -> {
              for (int max = 3; max < 30_000; max++) {
                acknowledged.add(patch(first, "audited", "'max':" + max).count("after.max"));
              }
            });
    Eventually.holds(() -> assertThat(acknowledged).hasSizeGreaterThan(20));

    first.process().close();
    assertThatThrownBy(operator::join).hasMessageContaining("got no answer");
    List<String> lines = Files.readAllLines(audit);
    assertThat(lines.subList(0, acknowledged.size()))
        .map(line -> Json.parse(line).count("after.max"))
        .isEqualTo(acknowledged);

    Files.writeString(audit, "{\"schema\":1,\"torn", StandardOpenOption.APPEND);
    Host second = jvm.launch().option("audit-file", audit).start();
    tunable(second, "audited", 2, Line.LINKED);
    patch(second, "audited", "'max':7,'reason':'again'");
    List<String> after = Files.readAllLines(audit);
    assertThat(after).startsWith(lines.subList(0, acknowledged.size()).toArray(String[]::new));
    Json last = Json.parse(after.get(after.size() - 1));
    assertThat(List.of(last.count("schema"), last.count("pid"))).containsExactly(1L, second.pid());
    assertThat(last.text("reason")).isEqualTo("again");
  }

  /** A limit on the size of its files fails the host's writes in mid-line, as a full disk does. */
  @OnBuildJdk
  void aFullDiskRefusesChangesUntilThereIsRoomAgain(Jvm jvm) throws IOException {
    Path prlimit = Required.program("prlimit");
    Path audit = jvm.folder().resolve("audit.jsonl");
    Host host = jvm.launch().option("audit-file", audit).start();
    Case pool = tunable(host, "audited", 2, Line.LINKED);
    patch(host, "audited", "'max':4");

    jvm.run(List.of(prlimit, "--pid=" + host.pid(), "--fsize=" + (Files.size(audit) + 30) + ":"))
        .succeeded();
    assertRefused(send(host, "audited", "'max':5"), 503, "audit file");
    assertRefused(send(host, "audited", "'max':5"), 503, "audit file");
    assertThat(pool.call("sizes")).isEqualTo("2/4");
    pool.call("offer", 20);
    Ledger.allCompleted(20).awaitIn(host, "audited");

    jvm.run(List.of(prlimit, "--pid=" + host.pid(), "--fsize=unlimited:")).succeeded();
    patch(host, "audited", "'max':6");
    List<String> lines = Files.readAllLines(audit);
    assertThat(lines).hasSize(3);
    assertThat(lines.get(1)).as("the torn line").hasSize(30);
    assertThat(Json.parse(lines.get(2)).count("after.max")).isEqualTo(6);
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  @OnBuildJdk
  void anUnwritableAuditFileRefusesAChangeButNoUndo(Jvm jvm) throws IOException {
    Path audit = jvm.folder().resolve("audit.jsonl");
    Host host = jvm.launch().option("audit-file", audit).start();
    Case pool = tunable(host, "audited", 2, Line.LINKED);
    Json change = patch(host, "audited", "'max':4");
    Files.delete(audit);
    Files.createDirectory(audit);

    assertRefused(send(host, "audited", "'max':5"), 503, "audit file");
    assertThat(pool.call("sizes")).isEqualTo("2/4");
    assertThat(revert(host, change).statusCode()).isEqualTo(200);
    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(host.get("/stats").texts("agent.degraded")).anyMatch(s -> s.contains("audit file"));

    Files.delete(audit);
    patch(host, "audited", "'max':6");
    assertThat(Files.readAllLines(audit)).hasSize(1);
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }
}
