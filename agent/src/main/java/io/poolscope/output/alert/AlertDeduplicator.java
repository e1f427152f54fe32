package io.poolscope.output.alert;

import io.poolscope.config.Channel;
import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Remembers what one channel was told, to keep repeats from it. Its clock never steps. */
final class AlertDeduplicator {
  private static final int MAX_SILENCED = 10_000;

  private static final class Told {
    final Severity severity;
    final long at;

    Told(Severity severity, long at) {
      this.severity = severity;
      this.at = at;
    }
  }

  /** Findings that the channel takes to be open, as last seen, and the worst it heard of each. */
  private final Map<String, Finding> open = new LinkedHashMap<>();

  private final Map<String, Severity> worstTold = new HashMap<>();
  private final Map<String, Told> silenced = new HashMap<>();

  /**
   * A finding is told when it opens, gets worse and resolves. One that returns during its silence
   * is told when that is over, if it still holds.
   */
  List<AlertEvent> findings(Channel channel, List<Finding> holding, long now, long wallMillis) {
    silenced.values().removeIf(told -> now - told.at >= channel.silenceMillis);
    List<AlertEvent> events = new ArrayList<>();
    if (!channel.topics.contains(Channel.Topic.FINDINGS)) {
      open.clear();
      worstTold.clear();
      return events;
    }
    Set<String> gone = new HashSet<>(open.keySet());
    for (Finding finding : holding) {
      gone.remove(finding.id);
      Severity known = worstTold.get(finding.id);
      boolean isNews =
          known == null
              ? finding.severity.compareTo(channel.minSeverity) >= 0
              : finding.severity.compareTo(known) > 0;
      if (isNews && admits(finding.id, finding.severity, now)) {
        worstTold.put(finding.id, finding.severity);
        events.add(AlertEvent.opened(finding, wallMillis));
      }
      if (worstTold.containsKey(finding.id)) {
        open.put(finding.id, finding);
      }
    }
    for (Finding finding : open.values()) {
      if (gone.contains(finding.id)) {
        events.add(AlertEvent.resolved(finding, wallMillis));
      }
    }
    open.keySet().removeAll(gone);
    worstTold.keySet().removeAll(gone);
    return events;
  }

  /** False for a subject that was admitted during its silence, unless it is worse now. */
  boolean admits(String subject, Severity severity, long now) {
    Told last = silenced.get(subject);
    if (last != null && severity.compareTo(last.severity) <= 0) {
      return false;
    }
    if (last != null || silenced.size() < MAX_SILENCED) {
      silenced.put(subject, new Told(severity, now));
    }
    return true;
  }
}
