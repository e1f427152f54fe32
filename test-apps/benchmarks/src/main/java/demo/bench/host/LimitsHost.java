package demo.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.bench.jvm.Agent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Pools of four threads whose tasks take 50 ms alone, each behind another limit. Its questions are
 * {@code rate LIMIT PER_SECOND} and {@code size LIMIT}, and both answer with the pool's max.
 */
public final class LimitsHost {
  public static final int THREADS = 4;

  private static final long RUN_NANOS = MILLISECONDS.toNanos(50);

  public enum Limit {
    NONE,
    CPU,
    LOCK,
    /** Six of them. */
    CONNECTIONS,
    /** A peer with six workers and a queue. */
    HIDDEN,
    /** A peer whose calls take ever longer past five at once. */
    COLLAPSE;

    public String pool() {
      return Agent.POOL_PREFIX + name().toLowerCase(Locale.ROOT);
    }
  }

  private final Limit limit;
  private final ThreadPoolExecutor pool;
  private final Semaphore connections = new Semaphore(6, true);
  private final PriorityQueue<Long> peerFreeAt = new PriorityQueue<>();
  private final AtomicInteger calls = new AtomicInteger();
  private final ThreadMXBean cpu = ManagementFactory.getThreadMXBean();
  private volatile int perSecond = 1;

  private LimitsHost(Limit limit) {
    this.limit = limit;
    pool =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            0,
            SECONDS,
            new LinkedBlockingQueue<>(),
            new PoolThreads(limit.pool()));
    for (int i = 0; i < 6; i++) {
      peerFreeAt.add(System.nanoTime());
    }
  }

  public static void main(String[] args) throws IOException {
    Map<Limit, LimitsHost> hosts = new EnumMap<>(Limit.class);
    System.out.println(Questions.READY);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] words = line.split(" ", -1);
      boolean isNew = !hosts.containsKey(Limit.valueOf(words[1]));
      LimitsHost host = hosts.computeIfAbsent(Limit.valueOf(words[1]), LimitsHost::new);
      if (words[0].equals("rate")) {
        host.perSecond = Integer.parseInt(words[2]);
      }
      if (isNew) {
        new PoolThreads("callers").newThread(host::feed).start();
      }
      System.out.println(line + " " + host.pool.getMaximumPoolSize());
    }
  }

  private void feed() {
    for (long next = System.nanoTime(); !pool.isShutdown(); pool.execute(this::run)) {
      next += (long) (1e9 * ThreadLocalRandom.current().nextExponential() / perSecond);
      sleepUntil(next);
    }
  }

  private void run() {
    switch (limit) {
      case NONE -> sleep(RUN_NANOS);
      case CPU -> {
        long end = cpu.getCurrentThreadCpuTime() + RUN_NANOS;
        while (cpu.getCurrentThreadCpuTime() < end) {
          Thread.onSpinWait();
        }
      }
      case LOCK -> {
        synchronized (this) {
          sleep(RUN_NANOS);
        }
      }
      case CONNECTIONS -> {
        connections.acquireUninterruptibly();
        sleep(RUN_NANOS);
        connections.release();
      }
      case HIDDEN -> sleepUntil(peerAnswersAt());
      case COLLAPSE -> {
        sleep((long) (RUN_NANOS * Math.pow(Math.max(1, calls.incrementAndGet() / 5.0), 3)));
        calls.decrementAndGet();
      }
    }
  }

  private synchronized long peerAnswersAt() {
    long answerAt = Math.max(System.nanoTime(), peerFreeAt.remove()) + RUN_NANOS;
    peerFreeAt.add(answerAt);
    return answerAt;
  }

  private static void sleep(long nanos) {
    sleepUntil(System.nanoTime() + nanos);
  }

  static void sleepUntil(long nanos) {
    for (long left = nanos - System.nanoTime(); left > 0; left = nanos - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
