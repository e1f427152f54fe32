package io.poolscope.lincheck;

import java.util.List;
import org.jetbrains.kotlinx.lincheck.ExceptionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.verifier.Verifier;

/** To Lincheck an exception is a result like any other, so an assertion in a thread needs this. */
public final class NothingThrown implements Verifier {
  /** Lincheck calls it with the sequential model, which a race does without. */
  public NothingThrown(Class<?> unused) {}

  @Override
  public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
    return results.getParallelResultsWithClock().stream()
        .flatMap(List::stream)
        .noneMatch(each -> each.getResult() instanceof ExceptionResult);
  }
}
