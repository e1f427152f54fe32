package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What top joins: /stats and /findings, and for one row also its detail and its failures. */
public final class TopJson extends StatsJson {
  public @Nullable String verdict;
  public List<FindingJson> findings = emptyList();
  public List<FindingJson> resolvedFindings = emptyList();
  public List<String> tooEarly = emptyList();
  public List<String> unclear = emptyList();
  public @Nullable PoolDetailJson pool;
  public @Nullable ThreadGroupDetailJson threadGroup;
  public List<FailuresJson.Failure> failures = emptyList();
}
