package io.poolscope.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.LongTasks;
import demo.doctor.Overload;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import org.junit.jupiter.api.Tag;

class CommandsIT {
  @OnBuildJdk
  void doctorAttachesAndTellsOneStoryThatAdviseFinishes(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    host.create(Overload.class).call("hiddenMax", "orders", 2);

    Exit doctor = jvm.poolscope("doctor", host.pid(), "--watch", "12s");
    assertThat(doctor.status()).isEqualTo(1);
    assertThat(doctor.stderr()).contains("Watching for 12 s ....");
    assertThat(doctor.stdout())
        .startsWith("CRITICAL max-unreachable in orders")
        .containsSubsequence("Raise core, not max", "With it: CRITICAL backlog", "Evidence:");

    // Up to 20 tasks of 200 ms a second keep four threads busy.
    Json advice = jvm.poolscope("advise", host.pid(), "orders", "--json").succeeded().json();
    assertThat(advice.count("recommended.core")).isBetween(4L, 6L);
    assertThat(advice.number("predicted.waitP95Millis")).isLessThan(100);
    assertThat(jvm.poolscope("advise", host.pid(), "orders").succeeded().stdout())
        .containsPattern(
            "resize " + host.pid() + " orders --core \\d --max \\d --queue \\d+ --for");
    // A sample can catch a worker between two sleeps.
    assertThat(jvm.poolscope("stats", host.pid(), "orders").succeeded().stdout())
        .containsPattern("TIME +CAUSE.*\\R(100|9\\d)% +sleep +- +demo.Waits.sleep");
  }

  @OnBuildJdk
  void statsGivesAllOfASleepingWorkersTimeToSleep(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    host.create(LongTasks.class).call("oneLongSleep", "naps");
    host.attach();

    Eventually.holds(
        () ->
            assertThat(jvm.poolscope("stats", host.pid(), "naps").succeeded().stdout())
                .containsPattern("TIME +CAUSE.*\\R100% +sleep +- +demo.Waits.sleep"));
  }

  @OnBuildJdk
  void healthyJvmTakesOneLineAndBadInputIsExplained(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(Overload.class).call("scheduler", "timers");
    host.create(LongTasks.class).call("lifelongLoops", "loops");

    assertThat(jvm.poolscope("doctor", host.pid(), "--watch", "5s").succeeded().stdout())
        .startsWith("Healthy")
        .hasLineCount(1);
    assertThat(jvm.poolscope("advise", host.pid(), "loops").succeeded().stdout())
        .contains("Too little data");
    Exit noUnit = jvm.poolscope("advise", host.pid(), "loops", "--wait-p95", "100");
    assertThat(noUnit.status()).isEqualTo(2);
    assertThat(noUnit.stderr()).contains("Give a unit");
    assertThat(host.request("GET", "/pools/loops/advice?waitP95Millis=NaN", "").statusCode())
        .isEqualTo(400);
    assertThat(host.request("GET", "/pools/nothing/advice", "").statusCode()).isEqualTo(404);
  }

  @OnBuildJdk
  @Tag("soak")
  void doctorGivesNoAllClearWhileItIsTooEarly(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    host.create(LongTasks.class).call("readWithoutTimeout", "quotes");

    Exit doctor = jvm.poolscope("doctor", host.pid(), "--watch", "1s", "--json");
    assertThat(doctor.status()).isEqualTo(1);
    assertThat(doctor.stderr()).contains("too early to tell");
    assertThat(doctor.json().only("findings", "rule", "stuck-task").text("summary"))
        .contains("for at least");
  }
}
