package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.output.text.Table.text;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.Verdict;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The doctor's verdict on several JVMs: what they share is told once. */
public final class ReplicasText {
  private final Map<String, FindingsJson> documents = new LinkedHashMap<>();

  /** Of each target, its verdict or its error. */
  private final Map<String, String> lines = new LinkedHashMap<>();

  private final Map<List<String>, Trouble> troubles = new LinkedHashMap<>();
  private final Map<String, Set<String>> unclear = new LinkedHashMap<>();
  private final Map<String, Set<String>> unseen = new LinkedHashMap<>();

  /** One kind of alarm, at its worst, and where it holds. */
  private static final class Trouble {
    FindingJson worst;
    String worstAt;
    final Set<String> targets = new LinkedHashSet<>();

    Trouble(FindingJson finding, String target) {
      worst = finding;
      worstAt = target;
    }

    boolean isCritical() {
      return "critical".equals(worst.severity);
    }
  }

  /** The line is the first of what the doctor says of this JVM alone. */
  public void add(String target, FindingsJson document, List<String> degraded, String line) {
    documents.put(target, document);
    lines.put(target, line);
    for (FindingJson finding : document.findings) {
      if (!FindingsText.isNote(finding)) {
        Trouble trouble =
            troubles.computeIfAbsent(kindOf(finding), key -> new Trouble(finding, target));
        trouble.targets.add(target);
        if (!trouble.isCritical() && "critical".equals(finding.severity)) {
          trouble.worst = finding;
          trouble.worstAt = target;
        }
      }
    }
    Stream.concat(document.unclear.stream(), document.tooEarly.stream())
        .forEach(sentence -> note(unclear, sentence, target));
    Stream.concat(degraded.stream(), document.blindSpots.stream())
        .forEach(sentence -> note(unseen, sentence, target));
  }

  public void addFailed(String target, String error) {
    lines.put(target, "Not seen: " + error);
  }

  private static void note(Map<String, Set<String>> sentences, String sentence, String target) {
    sentences.computeIfAbsent(sentence, key -> new LinkedHashSet<>()).add(target);
  }

  /** Figures differ from one replica to the next, and so may the line that most samples hit. */
  private static List<String> kindOf(FindingJson finding) {
    String root =
        finding.chain.isEmpty() ? null : finding.chain.get(finding.chain.size() - 1).cause;
    boolean hasCause = finding.cause != null && !finding.cause.equals("unknown");
    return Arrays.asList(
        text(finding.rule),
        text(finding.pool),
        text(finding.cause),
        text(root),
        hasCause ? "" : text(finding.commonEvidence().frame));
  }

  @Override
  public String toString() {
    List<Trouble> worstFirst = new ArrayList<>(troubles.values());
    worstFirst.sort(Comparator.comparing(trouble -> !trouble.isCritical()));
    StringBuilder out = new StringBuilder(firstLine(worstFirst)).append(oddOne()).append('\n');
    lines.forEach(
        (target, line) -> out.append(FindingDetailText.wrapped("  ", target + ": " + line)));
    for (Trouble trouble : worstFirst) {
      String example = trouble.targets.size() > 1 ? ", as it is in " + text(trouble.worstAt) : "";
      out.append("\nIn ").append(where(trouble.targets)).append(example).append(":\n");
      out.append(FindingDetailText.of(trouble.worst));
    }
    return out
        + section("Cannot be judged", unclear)
        + section("What the doctor could not see", unseen);
  }

  private String firstLine(List<Trouble> worstFirst) {
    int unreached = lines.size() - documents.size();
    String missing =
        unreached == 0
            ? ""
            : "; " + unreached + " of " + counted(lines.size(), "JVM") + " could not be seen";
    if (!worstFirst.isEmpty()) {
      Trouble worst = worstFirst.get(0);
      long stories =
          worstFirst.stream()
              .filter(trouble -> trouble.worst.commonEvidence().partOf == null)
              .count();
      return FindingDetailText.headline(worst.worst)
          + "; in "
          + where(worst.targets)
          + (stories > 1 ? ", and " + counted(stories - 1, "other problem") : "")
          + missing
          + ".\n";
    }
    if (documents.values().stream().anyMatch(document -> !document.tooEarly.isEmpty())) {
      return "Too early to tell: no finding so far" + missing + ".\n";
    }
    return unreached == 0
            && documents.values().stream().allMatch(document -> document.has(Verdict.HEALTHY))
        ? "Healthy: nothing is wrong in " + counted(lines.size(), "JVM") + ".\n"
        : "Unclear: no finding, but not everything can be judged" + missing + ".\n";
  }

  /** A line if all JVMs but one have the same troubles. */
  private String oddOne() {
    Map<List<Trouble>, List<String>> alike = new LinkedHashMap<>();
    for (String target : documents.keySet()) {
      List<Trouble> own =
          troubles.values().stream()
              .filter(trouble -> trouble.targets.contains(target))
              .collect(toList());
      alike.computeIfAbsent(own, key -> new ArrayList<>()).add(target);
    }
    List<List<String>> groups = new ArrayList<>(alike.values());
    groups.sort(Comparator.comparingInt(List::size));
    if (groups.size() != 2 || groups.get(0).size() > 1) {
      return "";
    }
    return groups.get(1).size() == 1
        ? "The two differ.\n"
        : text(groups.get(0).get(0)) + " differs from the other " + groups.get(1).size() + ".\n";
  }

  private String where(Set<String> targets) {
    if (targets.size() == documents.size() && targets.size() > 1) {
      return "all "
          + targets.size()
          + (documents.size() < lines.size() ? " JVMs that answered" : " JVMs");
    }
    return text(String.join(", ", targets)) + (documents.size() > 1 ? " only" : "");
  }

  private String section(String title, Map<String, Set<String>> sentences) {
    List<String> told = new ArrayList<>();
    sentences.forEach((sentence, targets) -> told.add("In " + where(targets) + ": " + sentence));
    return DoctorText.section(title, told);
  }
}
