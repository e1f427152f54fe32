package demo.bench.jvm;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;

/** A running Poolscope, seen through its HTTP routes. */
public record Agent(String url) {
  /** Every measured pool's name starts with this, which tells it from the harness's own. */
  public static final String POOL_PREFIX = "bench-";

  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /** The part of {@code /stats} that the checks read. */
  public record Stats(Info agent, List<Pool> pools) {
    public List<Pool> measuredPools() {
      return pools.stream().filter(pool -> pool.name().startsWith(POOL_PREFIX)).toList();
    }
  }

  public record Info(long hookErrors) {}

  public record Pool(String name, Tasks tasks, Timing queueWait, Timing runTime) {}

  public record Timing(Long samples) {}

  public record Tasks(Long completed, Long rejected) {}

  public byte[] get(String route) throws IOException {
    return Http.get(url + route);
  }

  /** Throws if a hook has failed: a broken agent's cost says nothing. */
  public Stats stats() throws IOException {
    Stats stats = JSON.std.beanFrom(Stats.class, get("/stats"));
    if (stats.agent().hookErrors() > 0) {
      throw new IllegalStateException("the agent has hookErrors=" + stats.agent().hookErrors());
    }
    return stats;
  }

  public void awaitListening() throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (true) {
      try {
        get("/health");
        return;
      } catch (ConnectException notYet) {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
          throw new IOException("the agent does not listen on " + url, notYet);
        }
        Thread.sleep(20);
      }
    }
  }

  /** Throws unless the agent has counted exactly this many rejections in the measured pools. */
  public void requireRejected(long tasks) throws IOException {
    long counted =
        stats().measuredPools().stream().mapToLong(pool -> pool.tasks().rejected()).sum();
    if (counted != tasks) {
      throw new IllegalStateException(
          tasks + " tasks were rejected, but the agent counted " + counted);
    }
  }

  /** Throws if the measured pools' runs were timed without their waits, which is half the work. */
  public void requireTimedWaits() throws IOException {
    for (Pool pool : stats().measuredPools()) {
      long waits = pool.queueWait().samples();
      long runs = pool.runTime().samples();
      if (runs == 0 || waits < runs * 0.99) {
        throw new IllegalStateException(
            "the agent timed " + runs + " runs and " + waits + " waits");
      }
    }
  }

  /** Throws unless the agent comes to count exactly this many tasks in the measured pools. */
  public void awaitCompleted(long tasks) throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (true) {
      long counted =
          stats().measuredPools().stream().mapToLong(pool -> pool.tasks().completed()).sum();
      if (counted == tasks) {
        return;
      }
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException(tasks + " tasks ran, but the agent counted " + counted);
      }
      Thread.sleep(100);
    }
  }
}
