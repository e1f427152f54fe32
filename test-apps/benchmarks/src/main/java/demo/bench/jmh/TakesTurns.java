package demo.bench.jmh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * Has a fork wait for the harness's word before each iteration, and report its end. It is a
 * profiler because in a set-up method the benchmark's other threads would spin meanwhile.
 */
public final class TakesTurns implements InternalProfiler {
  public static final String PORT_PROPERTY = "bench.turnsPort";

  private @Nullable Socket harness;

  @Override
  public String getDescription() {
    return "Runs one iteration at each word from the harness";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    try {
      if (harness == null) {
        harness = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger(PORT_PROPERTY));
      }
      if (harness.getInputStream().read() < 0) {
        throw new IOException("the harness has given up");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Collection<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    try {
      Objects.requireNonNull(harness).getOutputStream().write(0);
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
