package io.poolscope.output.jmx;

import io.poolscope.model.Control;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one MBean registered for each row. The server calls the application's listeners, so one
 * thread that nothing else waits for does all of this.
 */
public final class PoolBeanRegistry {
  private static final String AGENT = "io.poolscope:type=Agent";

  // A pool's name holds nothing that would need quoting.
  private static final String POOL = "io.poolscope:type=Pool,name=";

  private final Observations seen;
  private final Control control;
  private final RecentSnapshot recent;
  private final Set<String> registered = new HashSet<>();
  private final ThreadFactory listenerThreads;
  private @Nullable MBeanServer server;

  /** Made with the agent's MBean. */
  private volatile @Nullable Notifications notifications;

  public PoolBeanRegistry(Observations seen, Control control, ThreadFactory listenerThreads) {
    this.listenerThreads = listenerThreads;
    this.seen = seen;
    this.control = control;
    recent = new RecentSnapshot(seen::snapshot, control::changeCount, System::nanoTime);
  }

  /**
   * Whether somebody has made the platform's server. Asking for it would make it, and so fix its
   * builder and the log manager before the application has chosen them.
   */
  public boolean findServer() throws JMException {
    if (server == null) {
      for (MBeanServer candidate : MBeanServerFactory.findMBeanServer(null)) {
        if (candidate.isRegistered(new ObjectName("java.lang:type=Runtime"))) {
          server = candidate;
          break;
        }
      }
    }
    return server != null;
  }

  public void show(Snapshot snapshot) throws JMException {
    Set<String> gone = new HashSet<>(registered);
    if (!gone.remove(AGENT)) {
      register(AGENT, new DescribedAgentBean(new AgentBean(seen, control), notifications()));
    }
    for (PoolSnapshot row : snapshot.pools) {
      if (!gone.remove(POOL + row.name)) {
        register(POOL + row.name, new DescribedPoolBean(new PoolBean(row.name, recent, control)));
      }
    }
    for (String name : gone) {
      unregister(name);
    }
  }

  private Notifications notifications() throws JMException {
    Notifications known = notifications;
    if (known == null) {
      known = new Notifications(new ObjectName(AGENT), listenerThreads);
      control.subscribe(known::changed);
      notifications = known;
    }
    return known;
  }

  /** Once a tick, on the collector's thread. It calls no listener. */
  public void followIncidents() {
    Notifications known = notifications;
    if (known != null) {
      known.follow(seen.findings(true));
    }
  }

  /** For any thread. */
  public long droppedNotifications() {
    Notifications known = notifications;
    return known == null ? 0 : known.dropped();
  }

  /** Gives the listeners a second. */
  public void flushNotifications() throws InterruptedException {
    Notifications known = notifications;
    if (known != null) {
      known.flush();
    }
  }

  public void removeAll() throws JMException {
    for (String name : new ArrayList<>(registered)) {
      unregister(name);
    }
  }

  private void register(String name, StandardMBean bean) throws JMException {
    if (server != null) {
      // The bean must not answer from a snapshot that is older than its row.
      recent.forget();
      server.registerMBean(bean, new ObjectName(name));
      registered.add(name);
    }
  }

  private void unregister(String name) throws JMException {
    try {
      if (server != null) {
        server.unregisterMBean(new ObjectName(name));
      }
    } catch (InstanceNotFoundException ignored) {
      // The application has cleared its server.
    }
    registered.remove(name);
  }
}
