package io.poolscope.output.text;

import static io.poolscope.model.Figures.percent;
import static io.poolscope.output.text.Table.text;

import io.poolscope.model.RuleName;
import io.poolscope.output.json.FindingJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One finding in full: what it says, its evidence, its stack and its advice. */
final class FindingDetailText {
  private static final int WIDTH = 100;
  private static final int STACK_LINES = 12;

  private FindingDetailText() {}

  /** Its heading, its cause and the root of its chain. */
  static String headline(FindingJson finding) {
    String cause = finding.cause;
    return FindingsText.heading(finding)
        + (cause == null || cause.equals("unknown") ? "" : ", cause " + text(cause))
        + root(finding);
  }

  /** Nothing where the finding's own threads are the root, or wait in a circle. */
  private static String root(FindingJson finding) {
    String leak = finding.commonEvidence().leak;
    if (leak != null) {
      return ", at the root a leak (" + text(leak) + ")";
    }
    FindingJson.Link root =
        finding.chain.isEmpty() ? null : finding.chain.get(finding.chain.size() - 1);
    String peer = root == null || root.peer == null ? "" : " at " + text(root.peer);
    if (root == null || finding.chain.size() == 1 || RuleName.DEADLOCK.id().equals(finding.rule)) {
      return peer;
    }
    boolean inferred = finding.chain.stream().anyMatch(link -> Boolean.TRUE.equals(link.inferred));
    return ", at the root "
        + (inferred ? "probably " : "")
        + text(root.cause)
        + peer
        + (root.frame == null ? "" : " in " + text(root.frame));
  }

  static String of(FindingJson finding) {
    FindingJson.Evidence evidence = finding.commonEvidence();
    boolean follows = evidence.partOf != null;
    String indent = follows ? "    " : "  ";
    StringJoiner figures = new StringJoiner(", ");
    for (Map.Entry<String, @Nullable Object> field : finding.evidence.entrySet()) {
      // The summary has told the names and places.
      if (field.getValue() instanceof Number) {
        figures.add(field.getKey() + "=" + field.getValue());
      }
    }
    evidence.time.forEach((cause, share) -> figures.add(cause + "=" + percent(share)));
    StringBuilder out = new StringBuilder(follows ? "  With it: " : "");
    out.append(FindingsText.heading(finding))
        .append(
            finding.since == null
                ? ""
                : finding.resolved == null
                    ? ", since " + text(finding.since)
                    : ", " + IncidentsText.period(finding))
        .append('\n');
    out.append(wrapped(indent, text(finding.summary)));
    if (finding.tests != null) {
      out.append(wrapped(indent, "Tests: " + FindingsText.tests(finding)));
    }
    if (figures.length() > 0) {
      out.append(wrapped(indent, "Evidence: " + figures));
    }
    for (String frame : upToFrame(evidence.stack, evidence.frame)) {
      out.append(indent).append("    ").append(text(frame)).append('\n');
    }
    return out + wrapped(indent, "What to do: " + text(finding.advice));
  }

  /** The top of a stack, and the application's frame however deep that is. */
  private static List<String> upToFrame(List<String> stack, @Nullable String frame) {
    int end = frame == null ? -1 : stack.indexOf(frame);
    int shown = Math.min(end < 0 ? stack.size() : end + 1, STACK_LINES);
    List<String> lines = new ArrayList<>();
    stack.subList(0, shown).forEach(line -> lines.add("at " + line));
    if (end >= shown) {
      lines.add("...");
      lines.add("at " + frame);
    }
    return lines;
  }

  static String wrapped(String indent, String paragraph) {
    StringBuilder out = new StringBuilder();
    int column = 0;
    for (String word : text(paragraph).split(" ", -1)) {
      if (column > 0 && column + 1 + word.length() > WIDTH) {
        out.append('\n');
        column = 0;
      }
      String gap = column == 0 ? indent : " ";
      out.append(gap).append(word);
      column += gap.length() + word.length();
    }
    return out + "\n";
  }
}
