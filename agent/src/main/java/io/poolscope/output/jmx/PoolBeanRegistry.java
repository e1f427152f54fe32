package io.poolscope.output.jmx;

import io.poolscope.model.Control;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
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
  private @Nullable MBeanServer server;

  public PoolBeanRegistry(Observations seen, Control control) {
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
      register(AGENT, new DescribedMXBean(new AgentBean(seen, control), AgentMXBean.class));
    }
    for (PoolSnapshot row : snapshot.pools) {
      if (!gone.remove(POOL + row.name)) {
        PoolBean bean = new PoolBean(row.name, recent, control);
        register(POOL + row.name, new DescribedMXBean(bean, PoolMXBean.class));
      }
    }
    for (String name : gone) {
      unregister(name);
    }
  }

  public void removeAll() throws JMException {
    for (String name : new ArrayList<>(registered)) {
      unregister(name);
    }
  }

  private void register(String name, DescribedMXBean bean) throws JMException {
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
