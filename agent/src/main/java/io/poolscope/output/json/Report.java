package io.poolscope.output.json;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The report document, with all that its reader can no longer ask the agent. */
public final class Report {
  // Each advice is a replay, which a JVM that exits has to wait for.
  private static final int MAX_ADVISED_POOLS = 5;
  private static final double AIM_MILLIS = 100;
  private static final List<String> OVERLOAD_RULES =
      Stream.of(RuleName.BACKLOG, RuleName.REJECTING, RuleName.SATURATED, RuleName.MAX_UNREACHABLE)
          .map(RuleName::id)
          .collect(toList());

  private Report() {}

  public static Fields of(Observations seen, Snapshot snapshot, boolean withMessages) {
    // Read first: what stops being undecided in between is then among the findings.
    List<String> tooEarly = seen.tooEarly();
    return of(seen, snapshot, tooEarly, seen.findings(true), withMessages);
  }

  public static Fields of(
      Observations seen,
      Snapshot snapshot,
      List<String> tooEarly,
      List<Finding> findings,
      boolean withMessages) {
    List<Fields> advice =
        findings.stream()
            .filter(
                finding -> finding.resolvedMillis == null && OVERLOAD_RULES.contains(finding.rule))
            .map(finding -> snapshot.pool(finding.pool))
            .filter(Objects::nonNull)
            .distinct()
            .limit(MAX_ADVISED_POOLS)
            .map(pool -> advice(seen, pool))
            .collect(toList());
    return Documents.report(seen.agent(), snapshot, findings, withMessages)
        .with("tooEarly", tooEarly)
        .with("blindSpots", snapshot.samples.blindSpots)
        .with("advice", advice)
        .with("changes", Fields.each(seen.changes().kept, ChangeJson::change));
  }

  private static Fields advice(Observations seen, PoolSnapshot pool) {
    return new Fields()
        .with("pool", pool.name)
        .withAll(DoctorJson.advice(seen.advise(pool, AIM_MILLIS)));
  }
}
