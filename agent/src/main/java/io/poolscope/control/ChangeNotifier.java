package io.poolscope.control;

import io.poolscope.jvm.DeliveryQueue;
import io.poolscope.log.Log;
import io.poolscope.model.Change;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.text.ChangeText;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/** Tells stderr and the listeners of each change, on a thread of its own: stderr can block. */
final class ChangeNotifier {
  final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
  private final DeliveryQueue<Change> untold;

  ChangeNotifier(ThreadFactory threads) {
    untold = new DeliveryQueue<>(threads, ChangeLog.MAX_CHANGES, this::tell);
  }

  void announce(Change change) {
    untold.add(change);
  }

  long skipped() {
    return untold.dropped();
  }

  /** Waits up to a second for what is still untold. */
  void flush() throws InterruptedException {
    untold.flush();
  }

  private void tell(Change change) {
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
