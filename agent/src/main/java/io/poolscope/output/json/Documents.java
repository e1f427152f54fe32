package io.poolscope.output.json;

import static io.poolscope.output.json.Fields.each;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.AgentInfo;
import io.poolscope.model.DroppedFutures;
import io.poolscope.model.FailureGroup;
import io.poolscope.model.Finding;
import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.Snapshot;
import java.util.List;
import java.util.function.Predicate;

/** The JSON documents that routes return and reports hold. Every name here is public, and fixed. */
public final class Documents {
  /** Rises only when a field changes its meaning or goes away. */
  public static final int SCHEMA = 1;

  private Documents() {}

  public static Fields health(AgentInfo agent) {
    return new Fields().with("status", agent.degraded.isEmpty() ? "ok" : "degraded");
  }

  public static Fields stats(AgentInfo agent, Snapshot snapshot) {
    return header(agent, snapshot).with("pools", each(snapshot.pools, PoolJson::summary));
  }

  /** The same, with the last seconds of each pool's history. */
  public static Fields stats(AgentInfo agent, Snapshot snapshot, int seconds) {
    return header(agent, snapshot)
        .with(
            "pools",
            each(
                snapshot.pools,
                pool ->
                    PoolJson.summary(pool)
                        .with(
                            "history",
                            PoolJson.history(pool.history.last(seconds), snapshot.timeMillis))));
  }

  public static Fields findings(List<Finding> findings) {
    return new Fields().with("findings", each(findings, Documents::finding));
  }

  /**
   * Messages can hold the application's data, so the caller says whether its reader may see them.
   */
  public static Fields failures(Snapshot snapshot, boolean withMessages) {
    return new Fields()
        .with("failures", each(snapshot.failures, group -> failure(group, withMessages)))
        .with("droppedFutures", each(snapshot.droppedFutures, Documents::dropped));
  }

  public static Fields leaks(Snapshot snapshot) {
    Predicate<Leftover> isCache = leftover -> leftover.kind == LeftoverKind.CACHE;
    return new Fields()
        .with("leaks", each(only(snapshot.leftovers, isCache.negate()), Documents::leftover))
        .with("caches", each(only(snapshot.leftovers, isCache), Documents::leftover));
  }

  /** Everything at one moment. The findings may include resolved ones, which are listed apart. */
  public static Fields report(
      AgentInfo agent, Snapshot snapshot, List<Finding> findings, boolean withMessages) {
    Predicate<Finding> holds = finding -> finding.resolvedMillis == null;
    return header(agent, snapshot)
        .withAll(findings(only(findings, holds)))
        .with("resolvedFindings", each(only(findings, holds.negate()), Documents::finding))
        .withAll(failures(snapshot, withMessages))
        .withAll(leaks(snapshot))
        .with("pools", each(snapshot.pools, pool -> PoolJson.detail(pool, snapshot)));
  }

  public static Fields finding(Finding finding) {
    return new Fields()
        .with("id", finding.id)
        .with("rule", finding.rule)
        .with("severity", finding.severity.id())
        .with("pool", finding.pool)
        .with("otherPools", finding.otherPools)
        .with("cause", finding.cause == null ? null : finding.cause.id())
        .with("summary", finding.summary)
        .with("advice", finding.advice)
        .with("evidence", Fields.of(finding.evidence))
        .withTime("since", finding.sinceMillis)
        .withTime("resolved", finding.resolvedMillis);
  }

  private static Fields header(AgentInfo agent, Snapshot snapshot) {
    return new Fields()
        .with("schema", SCHEMA)
        .withTime("time", snapshot.timeMillis)
        .with(
            "agent",
            new Fields()
                .with("app", agent.app)
                .with("version", agent.version)
                .with("pid", agent.pid)
                .with("java", agent.java)
                .with("mode", agent.mode)
                .with("observedMillis", snapshot.observedMillis)
                .with("hookErrors", agent.hookErrors)
                .with("degraded", agent.degraded));
  }

  private static Fields failure(FailureGroup group, boolean withMessages) {
    return new Fields()
        .with("pool", group.pool)
        .with("task", group.task)
        .with("exception", group.exception)
        .with("message", withMessages ? group.message : null)
        .with("thrownAt", group.thrownAt)
        .with("submittedAt", group.submittedAt)
        .with("count", group.count)
        .with("swallowed", group.swallowed)
        .with("unread", group.unread)
        .with("endedSchedules", group.endedSchedules)
        .withTime("first", group.firstMillis)
        .withTime("last", group.lastMillis)
        .with("stack", withMessages ? group.stack : group.stackWithoutMessages);
  }

  private static Fields dropped(DroppedFutures dropped) {
    return new Fields()
        .with("pool", dropped.pool)
        .with("task", dropped.task)
        .with("policy", dropped.policy)
        .with("submittedAt", dropped.submittedAt)
        .with("count", dropped.count)
        .withTime("first", dropped.firstMillis)
        .withTime("last", dropped.lastMillis);
  }

  private static Fields leftover(Leftover leftover) {
    return new Fields()
        .with("pool", leftover.pool)
        .with("task", leftover.task)
        .with("threadLocal", leftover.threadLocal)
        .with("valueType", leftover.valueType)
        .with("setAt", leftover.setAt)
        .with("kind", leftover.kind.id())
        .with("count", leftover.count);
  }

  private static <T> List<T> only(List<T> items, Predicate<T> wanted) {
    return items.stream().filter(wanted).collect(toList());
  }
}
