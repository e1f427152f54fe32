package io.poolscope.output.alert;

import io.poolscope.model.Change;
import io.poolscope.model.Figures;
import io.poolscope.model.Finding;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Severity;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.Document;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.SettingsJson;
import io.poolscope.output.text.ChangeText;
import io.poolscope.output.text.DoctorText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something to tell, in words for a person and in fields for a program. */
final class AlertEvent {
  final Severity severity;
  final @Nullable String pool;
  final String headline;
  final List<String> details = new ArrayList<>();
  final RawJson json;

  private AlertEvent(
      String name, long timeMillis, Severity severity, @Nullable String pool, String headline) {
    this.severity = severity;
    this.pool = pool;
    this.headline = headline;
    json =
        new RawJson()
            .with("event", name)
            .with("time", Document.timestamp(timeMillis))
            .with("pool", pool);
  }

  static AlertEvent opened(Finding finding, long now) {
    String headline = finding.severity.id().toUpperCase(Locale.ROOT) + " " + subject(finding);
    AlertEvent event =
        new AlertEvent("finding-opened", now, finding.severity, finding.pool, headline);
    event.json.with("finding", new FindingJson(finding));
    return event
        .line("", finding.summary)
        .line("Cause: ", finding.cause == null ? null : finding.cause.id())
        .line("Advice: ", finding.advice)
        .line("Since: ", Document.timestamp(finding.sinceMillis));
  }

  static AlertEvent resolved(Finding finding, long now) {
    String headline =
        "RESOLVED " + subject(finding) + " after " + Figures.duration(now - finding.sinceMillis);
    AlertEvent event =
        new AlertEvent("finding-resolved", now, Severity.INFO, finding.pool, headline);
    FindingJson ended = new FindingJson(finding);
    ended.resolved = Document.timestamp(now);
    event.json.with("finding", ended);
    return event.line("It was: ", finding.summary);
  }

  private static String subject(Finding finding) {
    if (finding.pool.equals(JvmState.NAME)) {
      return finding.rule + " in the JVM";
    }
    return finding.rule + (finding.isOfPool ? " in pool " : " in thread group ") + finding.pool;
  }

  static AlertEvent changed(Change change) {
    ChangeJson fields = new ChangeJson(change);
    // Some services would turn the arrow's head into another character.
    String differences = ChangeText.differences(fields).replace(" -> ", " to ");
    String headline = "CHANGED pool " + change.pool + ": " + differences;
    AlertEvent event =
        new AlertEvent("settings-changed", change.timeMillis, Severity.INFO, change.pool, headline);
    event.json.with("change", fields);
    event
        .line("By: ", change.author.operator + " (" + change.author.source.id() + ")")
        .line("Reason: ", change.author.reason)
        .line("Until: ", fields.expires);
    change.warnings.forEach(warning -> event.line("Warning: ", warning));
    return event;
  }

  static AlertEvent tuned(String pool, String summary, long now) {
    return new AlertEvent("tuned", now, Severity.INFO, pool, "TUNED pool " + pool)
        .line("", summary);
  }

  static AlertEvent created(PoolSnapshot pool, long now) {

    return new AlertEvent(
            "pool-created", now, Severity.INFO, pool.name, "CREATED pool " + pool.name)
        .line("By: ", pool.createdBy)
        .line("Settings: ", DoctorText.sizes(new SettingsJson(pool.settings), true));
  }

  static AlertEvent ended(PoolSnapshot pool, long now) {
    return new AlertEvent("pool-ended", now, Severity.INFO, pool.name, "ENDED pool " + pool.name)
        .line(
            "Tasks: ",
            !pool.isCounted()
                ? null
                : pool.tasks.completed
                    + " completed, "
                    + pool.tasks.failed
                    + " failed, "
                    + pool.tasks.rejected
                    + " rejected");
  }

  static AlertEvent test(long now) {
    return new AlertEvent("test", now, Severity.INFO, null, "TEST of this channel")
        .line("", "Somebody ran the test-alert command. Nothing is wrong.");
  }

  private AlertEvent line(String label, @Nullable String text) {
    if (text != null && !text.isEmpty()) {
      details.add(label + text);
    }
    return this;
  }
}
