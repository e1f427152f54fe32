package io.poolscope.cli;

import io.poolscope.diagnose.DumpDiagnosis;
import io.poolscope.model.DumpSeries;
import io.poolscope.model.Figures;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import java.util.ArrayList;
import java.util.List;

/** The doctor's answer on thread dumps. */
final class DumpVerdict {
  final FindingsJson document;

  /** Which dumps were read, for the verdict's line. */
  final String read;

  DumpVerdict(DumpSeries series, List<String> moreDoubts) {
    DumpDiagnosis diagnosis = new DumpDiagnosis(series, moreDoubts);
    document = new FindingsJson(diagnosis.findings, diagnosis.doubts, series.samples);
    document.findings = new ArrayList<>(document.findings);
    for (FindingJson finding : document.findings) {
      finding.since = null;
      finding.lastSeen = null;
      finding.peak = null;
    }
    read = describe(series);
  }

  static String describe(DumpSeries series) {
    return Figures.counted(series.samples.census.threadsSeen(), "thread")
        + " in "
        + Figures.counted(series.dumps, "dump")
        + (series.dumps > 1 && series.spanMillis != null
            ? " over " + Figures.duration(series.spanMillis)
            : "")
        + (!series.isCutShort
            ? ""
            : series.dumps == 1 ? ", which is cut short" : ", of which some are cut short");
  }
}
