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
import io.poolscope.it.harness.OtherAgent;
import java.io.IOException;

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
    jvm.expectDegraded("ThreadPoolExecutor", "hooks");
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

    return jvm.launch()
        .libraries("byte-buddy")
        .flags(OtherAgent.flag(jvm, CallInserter.class, calls))
        .start();
  }
}
