package io.poolscope.stacks;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The only class here that needs java.management. It never creates the MBeanServer. */
final class ManagementProbe implements ThreadProbe {
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

  ManagementProbe() {
    // Loads the classes now, so that the first dump is not charged with that. Depth 0 stops
    // nothing.
    threads.getThreadInfo(Thread.currentThread().getId());
    String unused = new LockInfo("lock", 0).toString();
  }

  @Override
  public Map<Long, ThreadDump> dump(Collection<Long> threadIds) {

    Map<Long, ThreadDump> dumps = new HashMap<>();
    for (ThreadInfo info : threads.getThreadInfo(array(threadIds), ThreadDump.MAX_FRAMES)) {
      if (info != null) {
        dumps.put(
            info.getThreadId(),
            new ThreadDump(
                info.getThreadId(),
                info.getThreadState(),
                info.getStackTrace(),
                info.getLockName(),
                info.getLockOwnerId(),
                info.getLockOwnerName()));
      }
    }
    findChildPipes(dumps);
    return dumps;
  }

  /** Asking for monitors is another stop, so it is kept to these threads. */
  private void findChildPipes(Map<Long, ThreadDump> dumps) {
    long[] ids =
        dumps.entrySet().stream()
            .filter(each -> each.getValue().mayBeOnChildPipe())
            .mapToLong(Map.Entry::getKey)
            .toArray();
    for (ThreadInfo info :
        ids.length == 0 || !threads.isObjectMonitorUsageSupported()
            ? new ThreadInfo[0]
            : threads.getThreadInfo(ids, true, false)) {
      ThreadDump dump = info == null ? null : dumps.get(info.getThreadId());
      if (dump != null) {
        dump.findChildPipe(Arrays.stream(info.getLockedMonitors()).map(LockInfo::getClassName));
      }
    }
  }

  @Override
  public Set<Long> computing(Collection<Long> threadIds) {
    Set<Long> computing = new HashSet<>();
    for (ThreadInfo info : threads.getThreadInfo(array(threadIds), 0)) {
      if (info != null && info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative()) {
        computing.add(info.getThreadId());
      }
    }
    return computing;
  }

  private static long[] array(Collection<Long> threadIds) {
    return threadIds.stream().mapToLong(Long::longValue).toArray();
  }

  @Override
  public long cpuNanos(long threadId) {
    return threads.isThreadCpuTimeSupported() ? threads.getThreadCpuTime(threadId) : -1;
  }

  @Override
  public List<Long> deadlocked() {
    long[] ids =
        threads.isSynchronizerUsageSupported()
            ? threads.findDeadlockedThreads()
            : threads.findMonitorDeadlockedThreads();
    List<Long> found = new ArrayList<>();
    for (int i = 0; ids != null && i < ids.length; i++) {
      found.add(ids[i]);
    }
    return found;
  }

  @Override
  public String blindSpot() {
    return threads.isThreadCpuTimeSupported() && threads.isThreadCpuTimeEnabled()
        ? ""
        : "This JVM gives no CPU time for threads, so a cause is judged by the stack alone.";
  }
}
