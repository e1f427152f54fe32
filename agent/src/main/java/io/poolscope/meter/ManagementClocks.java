package io.poolscope.meter;

import com.sun.management.OperatingSystemMXBean;
import io.poolscope.local.LocalProcess;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** The only class here that needs java.management. It never creates the MBeanServer. */
final class ManagementClocks implements ProcessClocks {
  private final List<GarbageCollectorMXBean> collectors =
      new ArrayList<>(ManagementFactory.getGarbageCollectorMXBeans());

  ManagementClocks() {
    // These count the cycles that run beside the application.
    collectors.removeIf(each -> each.getName().endsWith("Cycles") || each.getName().equals("ZGC"));
  }

  @Override
  public long cpuNanos() {
    // On Linux the operating system's bean opens channels, and that fixes the network's settings.
    if (LocalProcess.hasProcFiles()) {
      return ProcessClocks.super.cpuNanos();
    }
    try {
      return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
          .getProcessCpuTime();
    } catch (LinkageError | ClassCastException withoutJdkManagement) {
      return -1;
    }
  }

  @Override
  public long gcMillis() {
    long millis = collectors.isEmpty() ? -1 : 0;
    for (GarbageCollectorMXBean collector : collectors) {
      millis += Math.max(0, collector.getCollectionTime());
    }
    return millis;
  }
}
