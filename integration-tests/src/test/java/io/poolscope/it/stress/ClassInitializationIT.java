package io.poolscope.it.stress;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.PacedCalls;
import demo.stress.EveryTrouble;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A class whose initializer fails is unusable for good. So once the agent listens, nothing that it
 * does in an incident may be the first to run one.
 */
class ClassInitializationIT {
  /** The JVM marks a class that has no initializer, and makes a hidden one anew after a failure. */
  private static final Pattern INITIALIZED = Pattern.compile("Initializing '([^'+]+)' ");

  // JDK 8 has no such log.
  @OnJdk(
      value = {11, 17, 21, 25},
      modes = {PREMAIN, ATTACH})
  void anIncidentInitializesNoClassThatTheProgramWouldNot(Jvm jvm) throws IOException {
    Host bare = launch(jvm, "bare.log").withoutAgent().start();
    bare.create(EveryTrouble.class);
    bare.create(PacedCalls.InPool.class, "tuned", 2, 25, 200, 2);
    Host host = launch(jvm, "agent.log").option("incident-dir", "incidents").start();
    if (jvm.jdk().release() >= 25) {
      // There the parser's classes would start the common pool, so the first change looks for room
      // itself.
      host.requestWithToken("PATCH", "/pools/none", "{\"core\": 1}");
    }
    Set<String> atStart = initialized(jvm, "agent.log");

    host.create(EveryTrouble.class);
    host.awaitAlarm("starvation-deadlock", "starving");
    host.awaitAlarm("rejecting", "crowded");
    host.awaitAlarm("deadlock", "crossed");
    host.awaitAlarm("swallowed-exception", "failing");
    for (String route :
        List.of(
            "/",
            "/stats?history=60",
            "/pools/crowded",
            "/pools/crowded/advice",
            "/thread-groups/crossed",
            "/findings?all=true",
            "/incidents",
            "/failures",
            "/leaks",
            "/report",
            "/metrics",
            "/changes")) {
      host.text(route);
    }
    host.request("GET", "/", "", "Accept", "text/html");
    host.request("GET", "/pools/none", "");
    host.patch(
        "/pools/crowded",
        "{\"core\": 3, \"max\": 3, \"queueCapacity\": 40, \"forSeconds\": 60, \"force\": true}");
    host.create(PacedCalls.InPool.class, "tuned", 2, 25, 200, 2);
    host.awaitTicks("tuned", 2);
    host.requestWithToken("POST", "/pools/tuned/tuning", "{\"maxThreads\": 8}");
    host.await("/pools/tuned/tuning", now -> assertThat(now.text("state")).isEqualTo("not-met"));
    host.text("/pools/tuned/advice");
    host.awaitTicks("crowded", 2);

    Set<String> later = initialized(jvm, "agent.log");
    assertThat(atStart).contains("java/lang/management/ManagementFactory");
    later.removeAll(atStart);
    later.removeAll(initialized(jvm, "bare.log"));
    assertThat(later).isEmpty();
  }

  private static Launch launch(Jvm jvm, String log) {
    return jvm.launch().flags("-Xlog:class+init=info:file=" + log);
  }

  private static Set<String> initialized(Jvm jvm, String log) throws IOException {
    return INITIALIZED
        .matcher(Files.readString(jvm.folder().resolve(log)))
        .results()
        .map(found -> found.group(1))
        .filter(name -> !name.contains("/0x"))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
