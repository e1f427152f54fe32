package io.poolscope.output.json;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Doubts;
import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Snapshot;
import io.poolscope.model.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything at one moment, with all that its reader can no longer ask the agent. */
public final class ReportJson extends HeaderJson {
  // Each advice is a replay, which a JVM that exits has to wait for.
  private static final int MAX_ADVISED_POOLS = 5;
  private static final double AIM_MILLIS = 100;
  private static final List<String> OVERLOAD_RULES =
      Stream.of(RuleName.BACKLOG, RuleName.REJECTING, RuleName.SATURATED, RuleName.MAX_UNREACHABLE)
          .map(RuleName::id)
          .collect(toList());

  public String verdict;
  public List<FindingJson> findings;
  public List<FindingJson> resolvedFindings;
  public int ignored;
  public List<FailuresJson.Failure> failures;
  public List<FailuresJson.Dropped> droppedFutures;
  public List<LeaksJson.Entry> leaks;
  public List<LeaksJson.Entry> caches;
  public List<PoolDetailJson> pools;
  public List<ThreadGroupDetailJson> threadGroups;
  public JvmJson jvm;
  public List<String> tooEarly;
  public List<String> unclear;
  public List<String> blindSpots;
  public @Nullable Integer threadsSeen;
  public @Nullable Integer stacksSeen;
  public List<RawJson> advice;
  public List<ChangeJson> changes;
  public List<TuningJson> tunings;
  public List<HistoryExcerptJson> earlierHistory;
  public List<StacksJson.Frame> frames;
  public List<StacksJson.Stack> stacks;

  public ReportJson(Observations seen, Snapshot snapshot, boolean withMessages) {
    // In this order: what stops being undecided in between is then among the findings.
    this(seen, snapshot, seen.doubts(), seen.findings(true), withMessages);
  }

  /** The findings may include resolved ones, which are listed apart. */
  public ReportJson(
      Observations seen,
      Snapshot snapshot,
      Doubts doubts,
      List<Finding> all,
      boolean withMessages) {
    super(seen.agent(), snapshot);
    List<Finding> open = only(all, finding -> finding.resolvedMillis == null);
    FailuresJson failed = new FailuresJson(snapshot, withMessages);
    LeaksJson left = new LeaksJson(snapshot);
    findings = each(open, FindingJson::new);
    resolvedFindings = each(only(all, finding -> finding.resolvedMillis != null), FindingJson::new);
    ignored = seen.ignored();
    failures = failed.failures;
    droppedFutures = failed.droppedFutures;
    leaks = left.leaks;
    caches = left.caches;
    RowRanks ranks = new RowRanks(snapshot, open);
    pools = each(snapshot.pools, pool -> ranks.ranked(new PoolDetailJson(pool, snapshot)));
    threadGroups =
        each(
            snapshot.samples.census.listed(),
            group -> ranks.rankedGroup(new ThreadGroupDetailJson(group, snapshot)));
    jvm = new JvmJson(snapshot.samples);
    verdict = Verdict.of(open, doubts).id();
    tooEarly = doubts.tooEarly;
    unclear = doubts.unclear;
    threadsSeen = snapshot.samples.census.threadsSeen();
    stacksSeen = snapshot.samples.stacks();
    blindSpots = snapshot.samples.blindSpots;
    advice =
        open.stream()
            .filter(finding -> OVERLOAD_RULES.contains(finding.rule))
            .map(finding -> snapshot.pool(finding.pool))
            .filter(Objects::nonNull)
            .distinct()
            .limit(MAX_ADVISED_POOLS)
            .map(pool -> advice(seen, pool))
            .collect(toList());
    changes = each(seen.changes().kept, ChangeJson::new);
    tunings = each(seen.tunings(), TuningJson::new);
    earlierHistory = each(seen.earlierHistory(), HistoryExcerptJson::new);
    StacksJson atWork = new StacksJson(snapshot, name -> true);
    frames = atWork.frames;
    stacks = atWork.stacks;
  }

  private static RawJson advice(Observations seen, PoolSnapshot pool) {
    return new RawJson()
        .with("pool", pool.name)
        .withAll(new AdviceJson(seen.advise(pool, AIM_MILLIS)));
  }
}
