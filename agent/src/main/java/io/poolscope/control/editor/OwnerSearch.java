package io.poolscope.control.editor;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.PoolKind;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.OwnerKind;
import io.poolscope.pool.PoolDiscovery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a pool's owner by reading fields alone. */
final class OwnerSearch {
  private OwnerSearch() {}

  static @Nullable PoolOwner find(LivePool pool) {
    boolean ofTomcat = pool.kind() == PoolKind.TOMCAT;
    Object owner = ofTomcat ? inTomcat(pool.executor()) : springBean(pool.executor());
    return owner == null
        ? null
        : new PoolOwner(owner, ofTomcat ? OwnerKind.TOMCAT : OwnerKind.SPRING);
  }

  /** The bean is the thread factory, or else the outer object of the pool's anonymous class. */
  static @Nullable Object springBean(Object pool) {
    for (String name : new String[] {"threadFactory", "this$0"}) {
      Object candidate = PrivateFields.read(pool, name);
      if (OwnerKind.SPRING.owns(candidate, pool)) {
        return candidate;
      }
    }
    return null;
  }

  /** Nothing leads from Tomcat's pool to its owner, but each endpoint has an acceptor thread. */
  private static @Nullable Object inTomcat(Object pool) {
    for (Thread thread : PoolDiscovery.threads()) {
      Object endpoint = endpointOf(thread);
      // An endpoint that was given its pool does not apply its own sizes.
      if (OwnerKind.TOMCAT.owns(endpoint, pool)
          && Boolean.TRUE.equals(PrivateFields.read(endpoint, "internalExecutor"))) {
        return endpoint;
      }
      for (Object executor : executorsBeside(endpoint)) {
        if (OwnerKind.TOMCAT.owns(executor, pool)) {
          return executor;
        }
      }
    }
    return null;
  }

  private static @Nullable Object endpointOf(Thread thread) {
    // From JDK 19 the thread's Runnable is in a holder.
    Object task = follow(thread, "holder", "task");
    task = task == null ? follow(thread, "target") : task;
    return task != null && task.getClass().getName().equals("org.apache.tomcat.util.net.Acceptor")
        ? follow(task, "endpoint")
        : null;
  }

  /** The one that it uses, and the others of its service. */
  private static List<@Nullable Object> executorsBeside(@Nullable Object endpoint) {
    List<@Nullable Object> executors = new ArrayList<>();
    executors.add(follow(endpoint, "executor"));
    Object ofService =
        follow(endpoint, "handler", "proto", "adapter", "connector", "service", "executors");
    if (ofService instanceof Collection) {
      executors.addAll((Collection<?>) ofService);
    }
    return executors;
  }

  private static @Nullable Object follow(@Nullable Object start, String... fields) {
    Object reached = start;
    for (String field : fields) {
      reached = PrivateFields.read(reached, field);
    }
    return reached;
  }
}
