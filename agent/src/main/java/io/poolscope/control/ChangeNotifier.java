package io.poolscope.control;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.jvm.OnDemandThreads;
import io.poolscope.log.Log;
import io.poolscope.model.Change;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.text.ChangeText;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells stderr and the listeners of each change, on a thread of its own: stderr can block. */
final class ChangeNotifier {
  final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();

  private final OnDemandThreads runners;
  private final Queue<Change> untold = new ArrayDeque<>();
  private boolean telling;
  private long skipped;

  ChangeNotifier(ThreadFactory threads) {
    runners = new OnDemandThreads(threads);
  }

  synchronized void announce(Change change) {
    if (untold.size() >= ChangeLog.MAX_CHANGES) {
      skipped++;
      return;
    }
    untold.add(change);
    if (!telling) {
      try {
        runners.run(this::tellAll);
        telling = true;
      } catch (OutOfMemoryError ignored) {
        // The JVM is out of threads. The change is made all the same, and told with the next.
      }
    }
  }

  synchronized long skipped() {
    return skipped;
  }

  /** Waits up to a second for what is still untold. */
  synchronized void flush() throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(1);
    while (telling && System.nanoTime() - deadline < 0) {
      NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    runners.close();
  }

  private void tellAll() {
    try {
      tellEach();
    } catch (VirtualMachineError shortage) {
      synchronized (this) {
        // The rest is told with the next change.
        telling = false;
      }
    }
  }

  private void tellEach() {
    for (Change change = next(); change != null; change = next()) {
      try {
        Log.info(ChangeText.sentence(new ChangeJson(change)));
        for (Consumer<Change> listener : listeners) {
          listener.accept(change);
        }
      } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
        Log.warn("Could not pass change " + change.id + " on", failure);
      }
    }
  }

  private synchronized @Nullable Change next() {
    if (untold.isEmpty()) {
      telling = false;
      notifyAll();
    }
    return untold.poll();
  }
}
