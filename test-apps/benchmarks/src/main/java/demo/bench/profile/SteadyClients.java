package demo.bench.profile;

import demo.bench.jvm.Http;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** Asks for one URL at an even rate, for a limited time. */
public final class SteadyClients {
  private static final int CLIENTS = 4;

  /** A longer stall is not made up for, since the burst could make the agent sample. */
  private static final long CATCH_UP_NANOS = Duration.ofMillis(100).toNanos();

  private final List<Future<Integer>> clients = new ArrayList<>();
  private final Duration length;

  /** Starts at once. */
  public SteadyClients(String url, int perSecond, Duration length) {
    this.length = length;
    long gap = Duration.ofSeconds(1).toNanos() / perSecond;
    long start = System.nanoTime();
    for (int i = 0; i < CLIENTS; i++) {
      long first = start + i * gap;
      FutureTask<Integer> client =
          new FutureTask<>(() -> ask(url, first, CLIENTS * gap, start + length.toNanos()));
      clients.add(client);
      new Thread(client, "client-" + i).start();
    }
  }

  /** Waits for the end, and returns the requests a second that were answered. */
  public double awaitRate() throws ExecutionException, InterruptedException {
    long answered = 0;
    for (Future<Integer> client : clients) {
      answered += client.get();
    }
    return answered * 1e9 / length.toNanos();
  }

  private static int ask(String url, long first, long gap, long end) throws IOException {
    int answered = 0;
    for (long due = first; due < end; answered++) {
      LockSupport.parkNanos(due - System.nanoTime());
      Http.get(url);
      due = Math.max(due + gap, System.nanoTime() - CATCH_UP_NANOS);
    }
    return answered;
  }
}
