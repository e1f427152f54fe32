package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Finding;
import java.util.List;

/** The answer of /findings. */
public final class FindingsJson extends Document {
  public List<FindingJson> findings = emptyList();
  public List<String> tooEarly = emptyList();
  public List<String> blindSpots = emptyList();

  FindingsJson() {}

  public FindingsJson(List<Finding> findings, List<String> tooEarly, List<String> blindSpots) {
    this.findings = each(findings, FindingJson::new);
    this.tooEarly = tooEarly;
    this.blindSpots = blindSpots;
  }
}
