package io.poolscope.cli;

import io.poolscope.dump.DumpReader;
import io.poolscope.dump.SavedText;
import io.poolscope.local.LocalProcess;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Thread dumps and counters that a JVM writes by itself, which takes none of its heap. */
final class OwnDumps {
  private static final int DUMPS = 3;

  /** Without -l, for which the JVM would walk its whole heap. */
  static final String COMMAND = "Thread.print";

  /** Has the JVM print one dump. */
  interface Source {
    InputStream open() throws IOException;
  }

  final DumpReader dumps = new DumpReader();

  /** Null if the JVM keeps no counters. */
  @Nullable Double gcShare;

  OwnDumps(LocalProcess jvm, Source source, Duration watch)
      throws IOException, InterruptedException {
    double before = PerfCounters.pauseSeconds(jvm);
    long start = System.nanoTime();
    for (int taken = 0; taken < DUMPS; taken++) {
      Thread.sleep(taken == 0 ? 0 : Math.max(1000, watch.toMillis() / (DUMPS - 1)));
      try (InputStream dump = source.open()) {
        dumps.read(SavedText.of(dump, "JVM " + jvm.pid()));
      }
    }
    double share = (PerfCounters.pauseSeconds(jvm) - before) / ((System.nanoTime() - start) / 1e9);
    gcShare = Double.isFinite(share) ? Double.valueOf(Math.min(1, share)) : null;
  }

  /** For a child that has the JVM's user: prints one dump. */
  public static void main(String[] arguments) throws IOException {
    try (DiagnosticCommands jvm = DiagnosticCommands.of(Long.parseLong(arguments[0]));
        InputStream in = jvm.open(COMMAND)) {
      byte[] part = new byte[8192];
      for (int count; (count = in.read(part)) >= 0; ) {
        System.err.write(part, 0, count);
      }
    }
  }
}
