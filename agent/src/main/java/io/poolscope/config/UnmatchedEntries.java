package io.poolscope.config;

import io.poolscope.model.Glob;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the entries of the document that match no pool. That is no fault: the pool may come later,
 * or be another service's.
 */
public final class UnmatchedEntries {
  private static final int MAX_TOLD = 20;

  private final List<Glob> matches;
  private final ConfiguredNames names;

  UnmatchedEntries(List<Glob> matches, ConfiguredNames names) {
    this.matches = matches;
    this.names = names;
  }

  /** A sentence for each, given the names of the pools. */
  public List<String> among(List<String> pools) {
    Set<String> patterns = new LinkedHashSet<>();
    matches.stream()
        .filter(match -> pools.stream().noneMatch(match::matches))
        .forEach(match -> patterns.add(match.toString()));
    names.unused(pools).forEach(match -> patterns.add(match.toString()));
    List<String> sentences =
        patterns.stream()
            .limit(MAX_TOLD)
            .map(pattern -> sentence(pattern, pools))
            .collect(Collectors.toList());
    if (patterns.size() > MAX_TOLD) {
      sentences.add((patterns.size() - MAX_TOLD) + " more entries match no pool.");
    }
    return sentences;
  }

  private static String sentence(String pattern, List<String> pools) {
    return "The configuration's \""
        + pattern
        + "\" matches no pool"
        + pools.stream()
            .min(Comparator.comparingInt(pool -> ClosestName.distance(pattern, pool)))
            .map(nearest -> "; the nearest is \"" + nearest + "\".")
            .orElse(".");
  }
}
