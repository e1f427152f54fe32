package io.poolscope.output.incident;

import io.poolscope.log.Log;
import io.poolscope.model.Figures;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The writes that wait for a disk which may be full, or hang. Only {@link #serve} touches the disk.
 */
public final class DiskWrites {
  /** One write, which may be tried again. */
  public interface Write {
    void run() throws IOException;
  }

  /** Each holds a snapshot. A later report has the peaks of the earlier ones too. */
  static final int MAX_WAITING = 4;

  private final String place;
  private final long patienceNanos;

  // Guarded by this.
  private final Map<String, Write> waiting = new LinkedHashMap<>();
  private @Nullable Long busySince;
  private @Nullable String failure;
  private long dropped;
  private boolean closed;

  /** After the patience a write counts as hanging, and one that has failed is tried again. */
  public DiskWrites(String place, Duration patience) {
    this.place = place;
    patienceNanos = patience.toNanos();
  }

  /** Takes the place of a write of the same file that still waits. */
  public synchronized void add(String file, Write write) {
    waiting.remove(file);
    if (waiting.size() >= MAX_WAITING) {
      waiting.remove(waiting.keySet().iterator().next());
      dropped++;
    }
    waiting.put(file, write);
    notifyAll();
  }

  /** Returns after {@link #close}. */
  public void serve() {
    boolean open = true;
    while (open) {
      open = writeNext();
    }
  }

  // A frame of its own, so that the idle thread holds no snapshot.
  private boolean writeNext() {
    Write write = next();
    if (write == null) {
      return false;
    }
    try {
      write.run();
      succeeded(write);
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError trouble) {
      if (failed(trouble)) {
        Log.warn(degraded().get(0));
      }
      await(() -> closed, patienceNanos);
    }
    return true;
  }

  private synchronized @Nullable Write next() {
    await(() -> closed || !waiting.isEmpty(), Long.MAX_VALUE);
    busySince = System.nanoTime();
    return closed ? null : waiting.values().iterator().next();
  }

  private synchronized void succeeded(Write write) {
    waiting.values().remove(write);
    busySince = null;
    failure = null;
    notifyAll();
  }

  /** Returns whether that is new. */
  private synchronized boolean failed(Throwable trouble) {
    boolean isNew = failure == null;
    busySince = null;
    failure = trouble.toString();
    notifyAll();
    return isNew;
  }

  private synchronized boolean hangs() {
    return busySince != null && System.nanoTime() - busySince > patienceNanos;
  }

  public synchronized List<String> degraded() {
    List<String> sentences = new ArrayList<>();
    if (failure != null) {
      sentences.add(place + " cannot be written (" + failure + "). The agent keeps trying.");
    }
    if (hangs()) {
      sentences.add(place + " does not answer, so no report is saved.");
    }
    if (dropped > 0) {
      sentences.add(place + " has missed " + Figures.counted(dropped, "report") + ".");
    }
    return sentences;
  }

  /** Gives a disk that works this long for what still waits. */
  public synchronized void close(Duration limit) {
    await(() -> waiting.isEmpty() || failure != null || hangs(), limit.toNanos());
    closed = true;
    waiting.clear();
    notifyAll();
  }

  private synchronized void await(BooleanSupplier condition, long nanos) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean() && System.nanoTime() - start < nanos) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, nanos - (System.nanoTime() - start));
      } catch (InterruptedException ignored) {
        // The application may interrupt any thread.
      }
    }
  }
}
