package io.poolscope.it.doctor.cases;

import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseTable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Each fault gets its finding, and no healthy twin gets an alarm. */
@Order(1) // It mostly waits, so it starts first.
class DiagnosisIT {
  @TestFactory
  @Execution(ExecutionMode.SAME_THREAD)
  List<DynamicTest> cases() {
    List<CaseRow> rows =
        Stream.of(
                CauseCases.rows(),
                RootCases.rows(),
                QuietCases.rows(),
                LibraryCases.rows(),
                StarvationCases.rows(),
                OverloadCases.rows(),
                NeglectCases.rows(),
                FailureCases.rows(),
                LeakCases.rows(),
                ThreadCases.rows(),
                FrameworkCases.rows(),
                HiddenTroubleCases.rows())
            .flatMap(Function.identity())
            .toList();
    return CaseTable.start(CaseTable.selected(rows));
  }
}
