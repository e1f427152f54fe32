package io.poolscope.it.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;

/** Of the commands only {@code check} reads a saved report, and it reads the findings. */
class ReleasedReportIT {
  @OnBuildJdk
  void checkGivesBackEveryFindingWhole(Jvm jvm) throws IOException {
    List<Json> saved = Json.parse(Files.readString(Released.REPORT)).list("findings");
    assertThat(saved).hasSize(10);

    Exit text = jvm.poolscope("check", Released.REPORT);
    assertThat(text.status()).as("%s", text).isEqualTo(1);
    assertThat(text.stderr()).isEmpty();
    assertThat(text.stdout()).contains("older agent, which looked at pools only");
    for (Json finding : saved) {
      String severity = finding.text("severity").toUpperCase(Locale.ROOT);
      assertThat(text.stdout())
          .containsSubsequence(
              severity + " " + finding.text("rule") + " in " + finding.text("pool"),
              finding.text("summary"),
              finding.text("advice"));
    }

    saved.forEach(
        finding -> ((ObjectNode) finding.node()).put("report", Released.REPORT.toString()));
    assertThat(jvm.poolscope("check", Released.REPORT, "--json").json().list("findings"))
        .containsExactlyInAnyOrderElementsOf(saved);
  }
}
