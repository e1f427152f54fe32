package demo.bench.host;

import static demo.bench.host.LimitsHost.sleepUntil;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.bench.jvm.Agent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Feeds pools with three workloads, and times their waits with its own clock. Its questions are
 * {@code start NAME WORKLOAD THREADS QUEUE}, {@code p95 NAME} in microseconds, and {@code rejected
 * NAME}.
 */
public final class SizingHost {
  public enum Workload {
    /** 500 tasks a second at random moments, of 10 to 30 ms. */
    STEADY(20),
    /** 120 tasks at once each second, of 25 to 75 ms. */
    BURSTY(200),
    /** 500 tasks a second at random moments, log-normal around a mean of 20 ms. */
    HEAVY_TAILED(30);

    public final int aimMillis;

    Workload(int aimMillis) {
      this.aimMillis = aimMillis;
    }

    public String pool(String role) {
      return Agent.POOL_PREFIX + name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + role;
    }

    private double gapMillis(long task) {
      return this == BURSTY
          ? (task % 120 == 0 ? 1000 : 0)
          : 2 * ThreadLocalRandom.current().nextExponential();
    }

    private double runMillis() {
      ThreadLocalRandom random = ThreadLocalRandom.current();
      return switch (this) {
        case STEADY -> random.nextDouble(10, 30);
        case BURSTY -> random.nextDouble(25, 75);
        case HEAVY_TAILED -> 20 * Math.exp(1.2 * random.nextGaussian() - 0.72);
      };
    }
  }

  private record Trial(
      Workload workload, ThreadPoolExecutor pool, Queue<Long> waits, AtomicLong rejected) {
    void submit(long runNanos) {
      long submitted = System.nanoTime();
      pool.execute(
          () -> {
            long started = System.nanoTime();
            waits.add(started - submitted);
            sleepUntil(started + runNanos);
          });
    }

    long p95Micros() {
      long[] sorted = waits.stream().mapToLong(Long::longValue).sorted().toArray();
      return sorted[(int) (0.95 * sorted.length)] / 1000;
    }
  }

  private final Map<String, Trial> byName = new ConcurrentHashMap<>();
  private final List<Trial> trials = new CopyOnWriteArrayList<>();

  private SizingHost() {}

  public static void main(String[] args) throws IOException {
    SizingHost host = new SizingHost();
    for (Workload workload : Workload.values()) {
      new PoolThreads("callers").newThread(() -> host.feed(workload)).start();
    }
    System.out.println(Questions.READY);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println(line + " " + host.answer(line.split(" ", -1)));
    }
  }

  private long answer(String[] words) {
    Trial trial = byName.computeIfAbsent(words[1], name -> start(words));
    return switch (words[0]) {
      case "p95" -> trial.p95Micros();
      case "rejected" -> trial.rejected().get();
      default -> trial.pool().prestartAllCoreThreads();
    };
  }

  private Trial start(String[] words) {
    int threads = Integer.parseInt(words[3]);
    AtomicLong rejected = new AtomicLong();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            SECONDS,
            new LinkedBlockingQueue<>(Integer.parseInt(words[4])),
            new PoolThreads(words[1]),
            (task, unused) -> rejected.incrementAndGet());
    Trial trial =
        new Trial(Workload.valueOf(words[2]), pool, new ConcurrentLinkedQueue<>(), rejected);
    trials.add(trial);
    return trial;
  }

  /** Every pool of a workload gets the same tasks at the same moments. */
  private void feed(Workload workload) {
    long next = System.nanoTime();
    for (long task = 0; task < Long.MAX_VALUE; task++) {
      next += (long) (1e6 * workload.gapMillis(task));
      sleepUntil(next);
      long runNanos = (long) (1e6 * workload.runMillis());
      for (Trial trial : trials) {
        if (trial.workload() == workload) {
          trial.submit(runNanos);
        }
      }
    }
  }
}
