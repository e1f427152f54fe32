package demo.bench.jmh;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Reads and writes a ThreadLocal inside a pool's task, where the agent looks for leaks. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ThreadLocalAccess.CALLS)
@SuppressWarnings("NullAway.Init") // JMH calls makePool first.
public class ThreadLocalAccess {
  static final int CALLS = 500_000;

  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private WatchedPools pools;
  private ExecutorService pool;

  @Setup
  public void makePool(WatchedPools pools) {
    this.pools = pools;
    pool = pools.newPool(1);
  }

  @Benchmark
  public void get() throws ExecutionException, InterruptedException {
    inTask(
        () -> {
          for (int i = 0; i < CALLS; i++) {
            read();
          }
        });
  }

  @Benchmark
  public void set() throws ExecutionException, InterruptedException {
    inTask(
        () -> {
          for (int i = 0; i < CALLS; i++) {
            write(i % 2 == 0 ? "even" : "odd");
          }
        });
  }

  private void inTask(Runnable calls) throws ExecutionException, InterruptedException {
    pool.submit(
            () -> {
              USER.set("user");
              calls.run();
              USER.remove();
            })
        .get();
    pools.sent(1);
  }

  // Not inlined, so that the compiler cannot fold the loops into one call.
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  static String read() {
    return USER.get();
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  static void write(String user) {
    USER.set(user);
  }
}
