package demo.bench.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A parallel stream on the common pool, short enough for a cost for each fork to show. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ParallelStream {
  private final long[] numbers = new SplittableRandom(1).longs(200_000).toArray();

  /** A stream's subtasks are not counted, so one plain task proves that the agent is at work. */
  @Setup
  public void runCountedTask(WatchedPools pools) {
    pools.newPool(1).execute(new EmptyTask());
    pools.sent(1);
  }

  @Benchmark
  public long sum() {
    return LongStream.of(numbers).parallel().map(number -> number % 1_000_003).sum();
  }
}
