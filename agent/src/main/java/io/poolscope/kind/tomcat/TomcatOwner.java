package io.poolscope.kind.tomcat;

import static io.poolscope.model.Setting.CORE;
import static io.poolscope.model.Setting.KEEP_ALIVE;
import static io.poolscope.model.Setting.MAX;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.model.PoolKind;
import io.poolscope.model.Setting;
import io.poolscope.pool.OwnerKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connector's endpoint, or a StandardThreadExecutor. */
final class TomcatOwner extends OwnerKind {
  TomcatOwner() {
    super("org.apache.", 1);
  }

  @Override
  protected String[] fieldNames(Setting setting) {
    switch (setting) {
      case CORE:
        return new String[] {"minSpareThreads"};
      case MAX:
        return new String[] {"maxThreads"};
      case QUEUE_CAPACITY:
        return new String[] {"maxQueueSize"};
      case KEEP_ALIVE:
        return new String[] {"maxIdleTime", "threadsMaxIdleTime"};
      default:
        return new String[0];
    }
  }

  @Override
  protected boolean canOwn(PoolKind kind) {
    return kind.id().equals("tomcat");
  }

  @Override
  public String warningIfNotFound() {
    return "No connector or executor of Tomcat was found that owns this pool. If one does, it keeps"
        + " the old settings, and goes back to them when it is restarted.";
  }

  /** Nothing leads from Tomcat's pool to its owner, but each endpoint has an acceptor thread. */
  @Override
  public @Nullable Object find(Object pool) {
    for (Thread thread : Threads.all()) {
      Object endpoint = endpointOf(thread);
      // An endpoint that was given its pool does not apply its own sizes.
      if (owns(endpoint, pool)
          && Boolean.TRUE.equals(PrivateFields.read(endpoint, "internalExecutor"))) {
        return endpoint;
      }
      for (Object executor : executorsBeside(endpoint)) {
        if (owns(executor, pool)) {
          return executor;
        }
      }
    }
    return null;
  }

  private static @Nullable Object endpointOf(Thread thread) {
    Object task = Threads.taskOf(thread);
    return task != null && task.getClass().getName().equals("org.apache.tomcat.util.net.Acceptor")
        ? PrivateFields.read(task, "endpoint")
        : null;
  }

  /** The one that it uses, and the others of its service. */
  private static List<@Nullable Object> executorsBeside(@Nullable Object endpoint) {
    List<@Nullable Object> executors = new ArrayList<>();
    executors.add(PrivateFields.read(endpoint, "executor"));
    Object reached = endpoint;
    for (String field :
        new String[] {"handler", "proto", "adapter", "connector", "service", "executors"}) {
      reached = PrivateFields.read(reached, field);
    }
    if (reached instanceof Collection) {
      executors.addAll((Collection<?>) reached);
    }
    return executors;
  }
}
