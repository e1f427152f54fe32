package demo.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.ThreadMXBean;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** A host program's side of its talk with the harness: one word in, that word and a number out. */
public final class Questions {
  public static final String READY = "ready";

  /** Bytes of heap in use after a full collection. */
  public static final String HEAP = "heap";

  /** Ends the load, and gives the number of tasks that the measured pools were sent. */
  public static final String STOP = "stop";

  /** Nanoseconds of CPU that the agent's own threads have used. */
  public static final String AGENT_CPU = "agent-cpu";

  private Questions() {}

  /** Answers until the harness is gone, so that a host never outlives it. */
  static void answer(LongSupplier stop) throws IOException {
    System.out.println(READY);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String question = input.readLine(); question != null; question = input.readLine()) {
      long answer =
          switch (question) {
            case HEAP -> heapAfterCollection();
            case AGENT_CPU -> agentCpuNanos();
            case STOP -> stop.getAsLong();
            default -> throw new IllegalArgumentException("unknown question: " + question);
          };
      System.out.println(question + " " + answer);
    }
  }

  private static long agentCpuNanos() {
    ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    return Stream.of(bean.getThreadInfo(bean.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().startsWith("poolscope-"))
        .mapToLong(thread -> Math.max(0, bean.getThreadCpuTime(thread.getThreadId())))
        .sum();
  }

  private static long heapAfterCollection() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
