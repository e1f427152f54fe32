package io.poolscope.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import demo.load.PlainTasks;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Required;
import java.util.List;
import java.util.Map;

/** An attach that cannot work leaves its target alive, and never claims success. */
class UnwillingTargetsIT {
  @OnEveryJdk
  void aProcessThatIsNoJvmSurvives(Jvm jvm) {
    Child cat = jvm.spawn(List.of(Required.program("cat")), Map.of());

    Exit attach = jvm.poolscope("attach", cat.pid(), "port=0");

    assertThat(attach.status()).isEqualTo(3);
    assertThat(attach.stdout()).isEmpty();
    assertThat(attach.stderr()).containsAnyOf("JVM", "Java");
    cat.send("still here");
    assertThat(cat.awaitExit().succeeded().stdout()).isEqualTo("still here\n");
  }

  @OnJdk({8, 17, 25})
  void aJvmThatHandlesNoSignalsSurvives(Jvm jvm) {
    assertAttachedOrRefused(jvm, "-Xrs");
  }

  @OnJdk({8, 17, 25})
  void aJvmWithoutTheAttachMechanismSurvives(Jvm jvm) {
    assertAttachedOrRefused(jvm, "-XX:+DisableAttachMechanism");
  }

  @OnJdk({17, 25})
  void aJvmThatLoadsNoAgentsSurvives(Jvm jvm) {
    assertAttachedOrRefused(jvm, "-XX:-EnableDynamicAgentLoading");
  }

  @OnJdk({8, 17})
  void aJvmThatNeitherHandlesSignalsNorListensSurvives(Jvm jvm) {
    assertAttachedOrRefused(jvm, "-Xrs", "-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
  }

  private static void assertAttachedOrRefused(Jvm jvm, String... flags) {
    Host host = jvm.launch().withoutAgent().flags(flags).start();

    Exit attach = jvm.poolscope("attach", host.pid(), "port=0");

    assertThat(host.create(PlainTasks.class, "plain").count("run", 100)).isEqualTo(100);
    if (attach.status() == 0) {
      host.awaitListening();
      assertThat(attach.stdout()).contains(host.url());
      Ledger.allCompleted(100).awaitIn(host, "plain");
    } else {
      assertThat(attach.status()).isEqualTo(3);
      assertThat(attach.stdout()).isEmpty();
      assertThat(attach.stderr())
          .as("the remedy")
          .containsAnyOf("-javaagent", "EnableDynamicAgentLoading");
    }
    assertThat(host.exit().succeeded().stdout()).doesNotContain("Full thread dump");
  }
}
