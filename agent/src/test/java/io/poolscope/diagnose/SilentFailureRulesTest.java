package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.DroppedFutures;
import io.poolscope.model.FailureGroup;
import io.poolscope.model.Finding;
import io.poolscope.model.Glob;
import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.RuleName;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

class SilentFailureRulesTest {
  private final Diagnosis diagnosis = new Diagnosis();
  private long now;

  private List<Finding> show(
      List<FailureGroup> failures, List<DroppedFutures> dropped, List<Leftover> leftovers) {
    now += 1000;
    diagnosis.accept(new Snapshot(now, now, List.of(), failures, dropped, leftovers));
    return diagnosis.findings(false);
  }

  private List<Finding> show(FailureGroup... groups) {
    return show(List.of(groups), List.of(), List.of());
  }

  private static FailureGroup failure(String task, long swallowed, long unread, long ended) {
    return new FailureGroup(
        "mail",
        true,
        task,
        "Boom",
        "Mail.send(Mail.java:7)",
        null,
        "secret",
        "secret",
        "",
        3,
        swallowed,
        unread,
        ended,
        0,
        0,
        0,
        0,
        List.of());
  }

  private static Leftover leftover(LeftoverKind kind, String threadLocal) {
    return new Leftover(
        kind, "web", "Login", threadLocal, null, "java.lang.String", null, 1, List.of());
  }

  @Test
  void unreadFailureIsInfoThenWarningAndALateReadWithdrawsIt() {
    assertThat(show(failure("Send", 0, 1, 0)).get(0).severity).isEqualTo(Severity.INFO);
    Finding swallowed = show(failure("Send", 1, 0, 0)).get(0);
    assertThat(swallowed.severity).isEqualTo(Severity.WARNING);
    assertThat(swallowed.sinceMillis).isEqualTo(1000);
    assertThat(swallowed.summary + swallowed.advice + swallowed.evidence)
        .contains("Mail.java:7")
        .doesNotContain("secret", "null");

    assertThat(show(failure("Send", 0, 0, 0))).isEmpty();
    assertThat(diagnosis.findings(true)).extracting(f -> f.resolvedMillis).containsExactly(3000L);
  }

  @Test
  void deadScheduleIsToldOnceAndStaysAtInfoWhenRead() {
    assertThat(show(failure("Poll", 1, 0, 1)))
        .extracting(f -> f.rule + " " + f.severity.id())
        .containsExactly("periodic-task-died critical");
    assertThat(show(failure("Poll", 0, 0, 1)))
        .extracting(f -> f.rule + " " + f.severity.id())
        .containsExactly("periodic-task-died info");
  }

  @Test
  void droppedFutureNamesItsVictim() {
    DroppedFutures dropped =
        new DroppedFutures(
            "mail", "Send", "discard-oldest", null, 2, 0, 0, DroppedFutures.Fate.LOST, List.of());
    assertThat(show(List.of(), List.of(dropped), List.of()).get(0).summary)
        .contains("discard-oldest", "2 futures of Send");
  }

  @Test
  void everyLeftoverButACacheIsALeak() {
    for (LeftoverKind kind : LeftoverKind.values()) {
      assertThat(show(List.of(), List.of(), List.of(leftover(kind, "Users.CURRENT"))))
          .hasSize(kind == LeftoverKind.CACHE ? 0 : 1);
    }
  }

  @Test
  void ignoreSilencesOnlyItsOwnRuleAndNames() {
    diagnosis.configure(
        new RuleSettings(
            List.of(),
            List.of(
                new RuleSettings.Ignore(RuleName.THREADLOCAL_LEAK, new Glob("*Buffers.*")),
                new RuleSettings.Ignore(RuleName.DROPPED_FUTURE, new Glob("*")))));
    List<Leftover> both =
        List.of(
            leftover(LeftoverKind.LEFT, "acme.Buffers.LOCAL"),
            leftover(LeftoverKind.LEFT, "acme.Users.CURRENT"));
    assertThat(show(List.of(), List.of(), both))
        .extracting(f -> f.evidence.get("threadLocal"))
        .containsExactly("acme.Users.CURRENT");
  }

  @Test
  void worstComesFirstAndResolvedFindingsAreBounded() {
    assertThat(show(failure("A", 0, 1, 0), failure("B", 1, 0, 0), failure("C", 1, 0, 1)))
        .extracting(f -> f.evidence.get("task"))
        .containsExactly("C", "B", "A");
    for (int i = 0; i < 500; i++) {
      show(failure("Task" + i, 1, 0, 0));
    }
    assertThat(diagnosis.findings(true)).hasSize(1 + ResolvedFindings.MAX);
  }
}
