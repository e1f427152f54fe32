package io.poolscope.runtime;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.Shortages;
import io.poolscope.log.Log;
import io.poolscope.model.Control;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.output.jmx.PoolBeanRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The MBeans. This class names no type of java.management, which a runtime may lack. */
final class JmxFeature implements Feature {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(600);

  private final boolean wanted;
  private final Observations seen;
  private final Control control;
  private final BooleanSupplier detaching;
  private final AtomicReference<@Nullable Snapshot> unshown = new AtomicReference<>();
  private @Nullable Thread thread;
  private volatile @Nullable PoolBeanRegistry registry;
  private volatile boolean found;
  private volatile boolean closed;
  private volatile @Nullable String problem;

  JmxFeature(Options options, Observations seen, Control control, BooleanSupplier detaching) {
    wanted = !options.isOff(Option.JMX);
    this.seen = seen;
    this.control = control;
    this.detaching = detaching;
  }

  @Override
  public String name() {
    return "JMX";
  }

  @Override
  public void start() {
    if (!wanted) {
      return;
    }
    try {
      Class.forName("javax.management.MBeanServer", false, JmxFeature.class.getClassLoader());
      thread = new AgentThreads("jmx").newThread(this::serve);
      thread.start();
    } catch (ClassNotFoundException absent) {
      problem = "There are no MBeans: this runtime lacks the module java.management.";
    }
  }

  @Override
  public void tick(Snapshot snapshot) {
    PoolBeanRegistry beans = registry;
    if (found && beans != null) {
      unshown.set(snapshot);
      LockSupport.unpark(thread);
      beans.followIncidents();
    }
  }

  @Override
  public List<String> degraded() {
    List<String> sentences = new ArrayList<>();
    String sentence = problem;
    if (sentence != null) {
      sentences.add(sentence);
    }
    PoolBeanRegistry beans = registry;
    long dropped = beans == null ? 0 : beans.droppedNotifications();
    if (dropped > 0) {
      sentences.add(dropped + " JMX notifications were dropped because a listener is slow.");
    }
    return sentences;
  }

  /** At an exit they stay, for the application's last scrape. */
  @Override
  public void close() throws InterruptedException {
    if (thread != null && detaching.getAsBoolean()) {
      PoolBeanRegistry beans = registry;
      if (beans != null) {
        beans.flushNotifications();
      }
      closed = true;
      LockSupport.unpark(thread);
      thread.join(5000);
    }
  }

  private void serve() {
    PoolBeanRegistry beans = new PoolBeanRegistry(seen, control, new AgentThreads("jmx-listeners"));
    registry = beans;
    AgentThreads.keepRunning(() -> showUntilClosed(beans));
    try {
      beans.removeAll();
    } catch (Exception failure) {
      Log.warn("Not all MBeans could be removed", failure);
    }
  }

  private void showUntilClosed(PoolBeanRegistry beans) {
    while (!closed) {
      try {
        // The first MBeans initialize dozens of the JDK's classes.
        if (!found && beans.findServer() && Shortages.shortage() == null) {
          found = true;
          unshown.set(seen.snapshot());
        }
        Snapshot snapshot = unshown.getAndSet(null);
        if (found && snapshot != null) {
          beans.show(snapshot);
          problem = null;
        }

      } catch (Exception | LinkageError failure) {
        problem = "Not all MBeans could be registered: " + failure;
      }
      // The application may interrupt any thread, and parking would then spin.
      boolean unused = Thread.interrupted();
      LockSupport.parkNanos(found ? 10 * POLL_NANOS : POLL_NANOS);
    }
  }
}
