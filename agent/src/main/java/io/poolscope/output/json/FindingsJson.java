package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Doubts;
import io.poolscope.model.Finding;
import io.poolscope.model.Samples;
import io.poolscope.model.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer of /findings. */
public class FindingsJson extends Document {
  /** Null from an older agent, which looked at pools only. */
  public @Nullable String verdict;

  public List<FindingJson> findings = emptyList();
  public List<String> tooEarly = emptyList();
  public List<String> unclear = emptyList();
  public List<String> blindSpots = emptyList();
  public @Nullable Integer threadsSeen;
  public @Nullable Integer stacksSeen;

  FindingsJson() {}

  public FindingsJson(List<Finding> findings, Doubts doubts, Samples samples) {
    verdict = Verdict.of(findings, doubts).id();
    this.findings = each(findings, FindingJson::new);
    tooEarly = doubts.tooEarly;
    unclear = doubts.unclear;
    blindSpots = samples.blindSpots;
    threadsSeen = samples.census.threadsSeen();
    stacksSeen = samples.stacks();
  }

  /** From an older agent or report, whose all-clear covers the pools alone. */
  public boolean coversPoolsOnly() {
    return verdict == null;
  }

  public boolean has(Verdict level) {
    return level.id().equals(verdict);
  }
}
