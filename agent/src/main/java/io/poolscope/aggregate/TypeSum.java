package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.Summarizer;
import io.poolscope.aggregate.timing.TimingWindow;
import io.poolscope.model.LateRun;
import io.poolscope.model.Rates;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.Timing;
import io.poolscope.model.WaitingTasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures of several task types together: those of one name, or all of a row. */
final class TypeSum {
  private final List<TypeRow> types = new ArrayList<>();
  private final List<TimingWindow> waits = new ArrayList<>();
  private final List<TimingWindow> runs = new ArrayList<>();

  private final List<TypeSum> parts = new ArrayList<>(0);
  private long version = -1;
  private Timing queueWait = Timing.EMPTY;
  private Timing runTime = Timing.EMPTY;
  private @Nullable TaskTypeSnapshot last;

  void add(TypeRow type) {
    types.add(type);
    waits.add(type.queueWait);
    runs.add(type.runTime);
  }

  /** Has the snapshots tell its types apart too, if it has several. */
  void keepParts() {
    for (int i = 0; types.size() > 1 && i < types.size(); i++) {
      TypeSum part = new TypeSum();
      part.add(types.get(i));
      parts.add(part);
    }
  }

  /** The waits of the last minute, with those that have not ended. */
  Timing waitsWith(WaitingTasks waiting, Summarizer summarizer) {
    return summarizer.timing(waits, waiting);
  }

  /**
   * An idle type costs a few additions: its timings are worked out again only when they have
   * changed.
   */
  TaskTypeSnapshot snapshot(String name, double rateSeconds, Summarizer summarizer) {
    TaskTally sum = new TaskTally();
    long newVersion = 0;
    long[] recent = new long[3];
    long longest = -1;
    String submittedAt = null;
    LateRun lateRun = null;
    for (TypeRow type : types) {
      sum.add(type.submitted, type.completed, type.failed, type.rejected, type.removed);
      recent[0] += type.submissions.inWindow();
      recent[1] += type.completions.inWindow();
      recent[2] += type.rejections.inWindow();
      newVersion += type.queueWait.version() + type.runTime.version();
      longest = Math.max(longest, type.runTime.longestNanos());
      submittedAt = submittedAt == null ? type.submittedAt : submittedAt;
      lateRun = lateRun == null ? type.lateRun : lateRun;
    }
    TaskTypeSnapshot before = last;
    boolean sameTimings = before != null && newVersion == version;
    if (!sameTimings) {
      version = newVersion;
      queueWait = summarizer.timing(waits);
      runTime = summarizer.timing(runs);
    }
    Rates rates =
        rateSeconds == 0
            ? null
            : new Rates(recent[0] / rateSeconds, recent[1] / rateSeconds, recent[2] / rateSeconds);
    List<TaskTypeSnapshot> each = parts.isEmpty() ? Collections.emptyList() : new ArrayList<>();
    for (TypeSum part : parts) {
      each.add(part.snapshot(name, rateSeconds, summarizer));
    }
    TaskTypeSnapshot snapshot =
        new TaskTypeSnapshot(
            name,
            types.size() == 1 ? types.get(0).type.key : name,
            each,
            submittedAt,
            new TaskCounts(
                sum.submitted, sum.completed, sum.failed, sum.rejected, sum.removed, null),
            rates,
            queueWait,
            runTime,
            before != null && sameTimings ? before.queueWaitTotals : Summarizer.totals(waits),
            before != null && sameTimings ? before.runTimeTotals : Summarizer.totals(runs),
            longest < 0 ? null : Double.valueOf(longest / 1e6),
            lateRun);
    last = snapshot;
    return snapshot;
  }
}
