package io.poolscope.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.ClearedBacklog;
import demo.harm.QueueRaids;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;

/** No hook sees a task that the application takes from a queue itself, yet the agent lets go. */
class RaidedQueuesIT {
  @OnBuildJdk
  void aTaskThatLeftBehindThePoolsBackCanBeCollectedWithinTwoTicks(Jvm jvm) {
    // The program is done when it says "ready", so no request can have helped the agent.
    Host host = jvm.launch().program(QueueRaids.class).start();

    assertThat(host.process().stdout().lines().filter(line -> line.startsWith("held ")))
        .containsExactly("held at the start: []", "held after standing still: []");

    // An agent that never saw the tasks would hold none either.
    Json stats = host.get("/stats");
    for (String pool : host.process().awaitStdout("^submitted: (.+)").group(1).split(" ", -1)) {
      String[] nameAndCount = pool.split("=", -1);
      assertThat(stats.only("pools", "name", nameAndCount[0]).count("tasks.submitted"))
          .as(nameAndCount[0])
          .isEqualTo(Long.parseLong(nameAndCount[1]));
    }
  }

  @OnBuildJdk
  void tasksThatHadFilledTheHeapAreLetGoToo(Jvm jvm) {
    jvm.expectDegraded("ran out of heap", "had no heap");
    Host host = jvm.launch().fullSpeed().flags("-Xmx64m", "-XX:+UseG1GC").start();
    Case backlog = host.create(ClearedBacklog.class);
    host.awaitTicks("ClearedBacklog.init", 1);

    assertThat(backlog.count("fillAndClear")).isPositive();
    backlog.call("finish");
  }
}
