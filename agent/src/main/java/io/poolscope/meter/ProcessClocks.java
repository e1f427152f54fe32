package io.poolscope.meter;

import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;

/**
 * The times that the process has used, or -1. The defaults are for a runtime without
 * java.management.
 */
interface ProcessClocks {
  static ProcessClocks best() {
    try {
      return new ManagementClocks();
    } catch (LinkageError | SecurityException unavailable) {
      return new ProcessClocks() {};
    }
  }

  default long cpuNanos() {
    try {
      return LocalProcess.hasProcFiles() ? LinuxProcess.ownCpuNanos() : -1;
    } catch (SecurityException denied) {
      return -1;
    }
  }

  /** In the collector's pauses. */
  default long gcMillis() {
    return -1;
  }
}
