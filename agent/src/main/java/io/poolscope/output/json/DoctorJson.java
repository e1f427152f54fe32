package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import java.util.List;

/** What the doctor joins: /findings, with the resolved ones apart as a report has them. */
public final class DoctorJson extends FindingsJson {
  public List<FindingJson> resolvedFindings = emptyList();
}
