package io.poolscope.it.harness;

import java.util.List;
import java.util.regex.Pattern;

/** One reading of {@code /findings}. An alarm is a finding above {@code info}. */
public record Findings(Json document) {
  /** A sentence of "tooEarly" starts with a finding's id, unless it is about the whole JVM. */
  private static final Pattern STARTS_WITH_ID = Pattern.compile("[a-z-]+/");

  /** The resolved findings too. */
  public static Findings everIn(Host host) {
    return new Findings(host.get("/findings?all=true"));
  }

  public List<Json> alarms() {
    return document.list("findings").stream()
        .filter(finding -> !finding.text("severity").equals("info"))
        .toList();
  }

  public List<Json> alarms(String pool) {
    return alarms().stream().filter(alarm -> alarm.text("pool").equals(pool)).toList();
  }

  public List<Json> openAlarms(String pool) {
    return alarms(pool).stream().filter(alarm -> alarm.isNull("resolved")).toList();
  }

  public Json openAlarm(String rule, String pool) {
    return openAlarms(pool).stream()
        .filter(alarm -> alarm.text("rule").equals(rule))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + rule + " for " + pool + " in " + document));
  }

  public List<Json> ofRule(String rule) {
    return document.where("findings", "rule", rule);
  }

  /** What the agent cannot decide yet about this pool, or about any. */
  public List<String> undecided(String pool) {
    Pattern aboutPool = Pattern.compile(STARTS_WITH_ID + Pattern.quote(pool) + "(/|: )");
    return document.texts("tooEarly").stream()
        .filter(
            sentence ->
                aboutPool.matcher(sentence).lookingAt()
                    || !STARTS_WITH_ID.matcher(sentence).lookingAt())
        .toList();
  }
}
