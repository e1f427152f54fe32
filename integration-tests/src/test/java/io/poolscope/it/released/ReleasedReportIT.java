package io.poolscope.it.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The commands that read a saved report, on one that the release wrote. */
class ReleasedReportIT {
  @OnBuildJdk
  void theDoctorShowsItAlsoWithItsFieldsInAnotherOrder(Jvm jvm) throws IOException {
    ObjectNode report = (ObjectNode) Json.parse(Files.readString(Released.REPORT)).node();
    ObjectNode reordered = report.objectNode().set("pools", report.get("pools"));
    Path copy =
        Files.writeString(jvm.folder().resolve("copy.json"), reordered.setAll(report).toString());

    Exit original = jvm.poolscope("doctor", Released.REPORT);
    assertThat(original.status()).as("%s", original).isEqualTo(1);
    assertThat(jvm.poolscope("doctor", copy).stdout())
        .isEqualTo(original.stdout())
        .contains("as saved at");
  }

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
