package io.poolscope.output.incident;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Finding;
import io.poolscope.model.History;
import io.poolscope.model.HistoryExcerpt;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** The minutes around each incident's peak, which would else leave its row's history. */
public final class PeakHistories {
  static final int MAX_KEPT = 30;
  static final int SECONDS_EACH_SIDE = 150;

  /** An excerpt that has this much before and after a peak serves for it too. */
  private static final long ENOUGH_MILLIS = 60_000;

  private static final int POINT_BYTES = 56;

  private final Reservation memory = new Reservation(Store.PEAK_HISTORY);

  /** Oldest first. */
  private final List<HistoryExcerpt> kept = new ArrayList<>();

  /** The findings include the resolved ones, and the snapshot has its samples. */
  public synchronized void follow(List<Finding> findings, Snapshot now) {
    for (Finding finding : findings) {
      if (finding.peak != null && finding.isIncident()) {
        long peakMillis = finding.peak.timeMillis;
        long secondsLate = (now.timeMillis - peakMillis) / 1000 - SECONDS_EACH_SIDE;
        if (secondsLate >= 0
            && secondsLate < SECONDS_EACH_SIDE
            && !covers(finding.pool, peakMillis)) {
          keep(finding.pool, now, (int) secondsLate);
        }
      }
    }
  }

  private boolean covers(String row, long peakMillis) {
    return kept.stream()
        .anyMatch(
            excerpt ->
                excerpt.row.equals(row)
                    && Math.abs(excerpt.untilMillis - 1000L * SECONDS_EACH_SIDE - peakMillis)
                        <= 1000L * SECONDS_EACH_SIDE - ENOUGH_MILLIS);
  }

  private void keep(String row, Snapshot now, int secondsLate) {
    History history = historyOf(row, now);
    int to = history.size() - secondsLate;
    if (to <= 0) {
      return;
    }
    int from = Math.max(0, to - 2 * SECONDS_EACH_SIDE);
    while (kept.size() >= MAX_KEPT || !memory.add((long) POINT_BYTES * (to - from))) {
      if (kept.isEmpty()) {
        return;
      }
      memory.subtract((long) POINT_BYTES * kept.remove(0).points.size());
    }
    kept.add(
        new HistoryExcerpt(
            row, now.timeMillis - 1000L * secondsLate, new ArrayList<>(history.subList(from, to))));
  }

  private static History historyOf(String row, Snapshot now) {
    PoolSnapshot pool = now.pool(row);
    return pool != null
        ? pool.history
        : now.samples.census.groups.stream()
            .filter(group -> group.name.equals(row))
            .map(group -> group.history)
            .findFirst()
            .orElse(History.empty());
  }

  public synchronized List<HistoryExcerpt> excerpts() {
    return new ArrayList<>(kept);
  }
}
