package io.poolscope.control;

import io.poolscope.log.Log;
import io.poolscope.model.Change;
import io.poolscope.render.ChangeJson;
import io.poolscope.render.ChangeText;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells stderr and the listeners of each change, on a thread of its own: stderr can block. */
final class Announcer {
  final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();

  private final ThreadFactory threads;
  private final Queue<Change> untold = new ArrayDeque<>();
  private @Nullable Thread thread;
  private long skipped;

  Announcer(ThreadFactory threads) {
    this.threads = threads;
  }

  synchronized void announce(Change change) {
    if (untold.size() >= ChangeLog.MAX_CHANGES) {
      skipped++;
      return;
    }
    untold.add(change);
    if (thread == null) {
      Thread teller = threads.newThread(this::tellAll);
      try {
        teller.start();
        thread = teller;
      } catch (OutOfMemoryError ignored) {
        // The JVM is out of threads. The change is made all the same, and told with the next.
      }
    }
  }

  synchronized long skipped() {
    return skipped;
  }

  void flush() throws InterruptedException {
    Thread teller;
    synchronized (this) {
      teller = thread;
    }
    if (teller != null) {
      teller.join(1000);
    }
  }

  private void tellAll() {
    for (Change change = next(); change != null; change = next()) {
      try {
        Log.info(ChangeText.sentence(ChangeJson.change(change)));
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
      thread = null;
    }
    return untold.poll();
  }
}
