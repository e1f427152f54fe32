package io.poolscope.lincheck;

import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.ExceptionResult;
import org.jetbrains.kotlinx.lincheck.Result;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.execution.ResultWithClock;
import org.jetbrains.kotlinx.lincheck.verifier.Verifier;

/** To Lincheck an exception is a result like any other, so an assertion needs this. */
public final class NothingThrown implements Verifier {
  /** Lincheck calls it with the sequential model, which a race does without. */
  public NothingThrown(Class<?> unused) {}

  @Override
  public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
    Stream<Result> ofThreads =
        results.getParallelResultsWithClock().stream()
            .flatMap(List::stream)
            .map(ResultWithClock::getResult);
    return Stream.concat(ofThreads, results.getPostResults().stream())
        .noneMatch(ExceptionResult.class::isInstance);
  }
}
