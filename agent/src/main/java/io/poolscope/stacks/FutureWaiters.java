package io.poolscope.stacks;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The threads that wait for a CompletableFuture, directly or through later stages. A waiter does
 * not point at its future, so the search has to start from the future's side.
 */
final class FutureWaiters {
  private static final int MAX_STAGES = 2048;

  /** By thread id: true where nothing but this future can end the wait. */
  final Map<Long, Boolean> waiters = new HashMap<>();

  private int stages;

  FutureWaiters(CompletableFuture<?> future) {
    List<Object> certain = new ArrayList<>();
    List<Object> possible = new ArrayList<>();
    certain.add(future);
    follow(certain, possible, true);
    follow(possible, possible, false);
  }

  private void follow(List<Object> futures, List<Object> afterAChoice, boolean certain) {
    for (int i = 0; i < futures.size(); i++) {
      Object node = PrivateFields.read(futures.get(i), "stack");
      for (; node != null && stages++ < MAX_STAGES; node = PrivateFields.read(node, "next")) {
        Object thread = PrivateFields.read(node, "thread");
        if (thread instanceof Thread) {
          waiters.putIfAbsent(Threads.idOf((Thread) thread), certain);
        }
        // A stage with two sources hangs on the second one by a stand-in.
        Object base = PrivateFields.read(node, "base");
        Object stage = base == null ? node : base;
        Object next = PrivateFields.read(stage, "dep");
        if (next instanceof CompletableFuture) {
          String name = stage.getClass().getName();
          (name.contains("$Or") || name.endsWith("$AnyOf") ? afterAChoice : futures).add(next);
        }
      }
    }
  }
}
