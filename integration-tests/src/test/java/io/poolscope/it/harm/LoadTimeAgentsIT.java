package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.EveryOutcome;
import demo.harm.FieldAdder;
import demo.harm.TransmittedUsers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OtherAgent;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Agents that can weave a class only while it loads lose none to Poolscope. */
class LoadTimeAgentsIT {

  /** Those that Poolscope weaves, or reads the fields of. */
  private static final String TOUCHED =
      Stream.concat(
              Stream.of(
                      "ThreadPoolExecutor",
                      "ThreadPoolExecutor$Worker",
                      "ThreadPoolExecutor$DiscardOldestPolicy",
                      "ThreadPoolExecutor$CallerRunsPolicy",
                      "AbstractExecutorService",
                      "Executors",
                      "Executors$RunnableAdapter",
                      "ScheduledThreadPoolExecutor",
                      "ScheduledThreadPoolExecutor$ScheduledFutureTask",
                      "FutureTask",
                      "CompletableFuture",
                      "CompletableFuture$AsyncSupply",
                      "CompletableFuture$UniComposeExceptionally",
                      "ForkJoinPool",
                      "ForkJoinTask",
                      "ForkJoinWorkerThread",
                      "ThreadPerTaskExecutor",
                      "ThreadPerTaskExecutor$TaskRunner",
                      "ThreadPerTaskExecutor$ThreadBoundFuture",
                      "ArrayBlockingQueue",
                      "LinkedBlockingQueue",
                      "LinkedBlockingDeque")
                  .map(name -> "java.util.concurrent." + name),
              Stream.of(
                  "java.lang.ThreadLocal",
                  "org.apache.tomcat.util.threads.ThreadPoolExecutor",
                  "org.eclipse.jetty.util.thread.QueuedThreadPool",
                  "com.google.common.util.concurrent.AbstractFuture",
                  "org.springframework.core.task.support.TaskExecutorAdapter"))
          .collect(Collectors.joining(","));

  @OnEveryJdk
  void eachTaskRunsAsItsOwnUserWhenPoolscopeComesFirst(Jvm jvm) throws IOException {
    assertTransmitted(jvm.launch().flagsAfterAgent(transmittable(jvm)).start());
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void eachTaskRunsAsItsOwnUserWhenPoolscopeComesLast(Jvm jvm) throws IOException {
    assertTransmitted(jvm.launch().flags(transmittable(jvm)).start());
  }

  /** Its manifest puts the jar on the boot class path by this name. */
  private static String transmittable(Jvm jvm) throws IOException {
    return "-javaagent:"
        + Files.copy(
            Project.library("transmittable-thread-local"),
            jvm.folder().resolve("transmittable-thread-local-2.14.5.jar"));
  }

  private static void assertTransmitted(Host host) {
    Case callers = host.create(TransmittedUsers.class);
    for (String user : List.of("ada", "bob", "cy")) {
      assertThat(callers.call("submitAs", user).split(" ", -1)).containsExactly(user, user, user);
    }
    Ledger.allCompleted(3).awaitIn(host, "plain");
    Ledger.allCompleted(3).awaitIn(host, "scheduler");
  }

  @OnEveryJdk
  void anAgentWeavesTheSameClassesAsAloneInEitherOrder(Jvm jvm) throws IOException {
    String other = OtherAgent.flag(jvm, FieldAdder.class, TOUCHED);
    List<String> alone = woven(jvm.launch().flags(other).withoutAgent(), host -> {});
    assertThat(alone)
        .contains("java.util.concurrent.ThreadPoolExecutor", "java.util.concurrent.FutureTask");

    // This key has the document parsed before the other agent starts.
    jvm.write(
        "early.yaml",
        "names: {task-fields: {Job: kind}}\npools: [{match: none*, keep-alive: 1.5s}]");
    Launch first = jvm.launch().option("config", "early.yaml").flagsAfterAgent(other);
    assertThat(woven(first, LoadTimeAgentsIT::assertCounted)).containsExactlyElementsOf(alone);
    assertThat(woven(jvm.launch().flags(other), LoadTimeAgentsIT::assertCounted))
        .containsExactlyElementsOf(alone);
  }

  private static List<String> woven(Launch launch, Consumer<Host> check) {
    Host host =
        launch
            .libraries(
                "byte-buddy",
                "tomcat-embed-core",
                "jetty-util",
                "guava",
                "failureaccess",
                "spring-core")
            .start();
    check.accept(host);
    return List.of(host.create(FieldAdder.class).call("wovenAmong", TOUCHED).split(",", -1));
  }

  private static void assertCounted(Host host) {
    host.create(EveryOutcome.class, "mixed").call("run");
    new Ledger(16, 10, 0, 5, 1).awaitIn(host, "mixed");
  }
}
