package demo.bench.row;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.jvm.Child;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The doctor on one large dump in jstack's format, from launch to exit, in a heap of 256 MB. */
record DumpReading(Plan plan, Report report) {
  private static final int THREADS = 10_000;
  private static final int THREADS_FOR_EACH_STACK = 10;

  void measure() throws IOException, InterruptedException {
    Path small = write(THREADS);
    Path large = write(10 * THREADS);
    try {
      List<Double> smallSeconds = new ArrayList<>();
      List<Double> largeSeconds = new ArrayList<>();
      for (int round = 0; round < plan.rounds(5, 1); round++) {
        smallSeconds.add(seconds(small, THREADS));
        largeSeconds.add(seconds(large, 10 * THREADS));
      }
      report.figure("MB, 10,000 threads", Samples.of(Files.size(small) / 1e6));
      report.judge("seconds, 10,000 threads", new Samples(smallSeconds), Target.under(5));
      report.figure("seconds, 100,000 threads", new Samples(largeSeconds));
      report.judge(
          "time, 100,000 / 10,000",
          new Samples(largeSeconds).over(new Samples(smallSeconds)),
          Target.atMost(12));
    } finally {
      Files.delete(small);
      Files.delete(large);
    }
  }

  private double seconds(Path dump, int threads) throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (Child doctor =
        Child.start(
            List.of(
                "-Xmx256m",
                "-jar",
                plan.agentJar().toString(),
                "doctor",
                dump.toString(),
                "--json",
                "--fail-on",
                "critical"))) {
      String answer = doctor.awaitLine("{");
      doctor.awaitSuccess();
      if (!answer.contains("\"stacksSeen\":" + threads)
          || !answer.contains("\"cause\":\"db-connection\"")) {
        throw new IllegalStateException("the doctor has not read all threads, or missed the cause");
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }

  /** Twenty pools whose workers all wait for a connection, 40 to 100 frames deep. */
  private static Path write(int threads) throws IOException {
    Path dump = Files.createTempFile("poolscope-bench", ".txt");
    try (BufferedWriter out = Files.newBufferedWriter(dump)) {
      out.write("2026-01-05 10:00:00\nFull thread dump OpenJDK 64-Bit Server VM:\n");
      for (int id = 1; id <= threads; id++) {
        Random stack = new Random(id / THREADS_FOR_EACH_STACK);
        out.write(
            "\n\"pool-%d-thread-%d\" #%<d prio=5 os_prio=0 cpu=1.50ms elapsed=9.00s tid=0x%<016x nid=0x%<x waiting on condition\n"
                .formatted(id % 20, id));
        out.write(
            "   java.lang.Thread.State: TIMED_WAITING (parking)\n\tat jdk.internal.misc.Unsafe.park(java.base@17/Native Method)\n");
        out.write("\tat com.zaxxer.hikari.pool.HikariPool.getConnection(HikariPool.java:162)\n");
        for (int frames = 36 + stack.nextInt(61); frames > 0; frames--) {
          int type = stack.nextInt(500);
          out.write(
              "\tat "
                  + (type % 2 == 0 ? "com.acme.shop" : "org.springframework.web")
                  + ".service.Component"
                  + type
                  + ".handle(Component"
                  + type
                  + ".java:"
                  + stack.nextInt(20)
                  + ")\n");
        }
        out.write(
            "\tat java.util.concurrent.ThreadPoolExecutor.runWorker(java.base@17/ThreadPoolExecutor.java:1136)\n\tat java.lang.Thread.run(java.base@17/Thread.java:840)\n");
      }
      out.write("\nJNI global refs: 6\n");
    }
    return dump;
  }
}
