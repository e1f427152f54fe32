package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.CallInserter;
import demo.harm.EveryOutcome;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** An earlier agent has put calls into the methods that Poolscope weaves. */
class ForeignCallsIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void callsOfTheSameNameLeaveTheCountsExact(Jvm jvm) throws IOException {
    Host host = after(jvm, CallInserter.Calls.SAME_NAMES);

    assertThat(host.create(EveryOutcome.class, "mixed").count("run")).isEqualTo(10);

    new Ledger(16, 10, 0, 5, 1).awaitIn(host, "mixed");
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void aCallThatCannotBeToldApartLeavesTheClassAlone(Jvm jvm) throws IOException {
    Host host = after(jvm, CallInserter.Calls.SAME_METHOD);

    assertThat(host.create(EveryOutcome.class, "mixed").count("run")).isEqualTo(10);

    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded"))
                .anySatisfy(
                    loss ->
                        assertThat(loss)
                            .contains("ThreadPoolExecutor", "execute", "offer is 2, not 1")));
  }

  private static Host after(Jvm jvm, CallInserter.Calls calls) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", CallInserter.class.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Path jar = jvm.folder().resolve("inserter.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jvm.launch().libraries("byte-buddy").flags("-javaagent:" + jar + "=" + calls).start();
  }
}
