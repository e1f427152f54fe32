package demo.bench.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The JVM's own log of its pauses, with the time to reach each. */
record SafepointLog(Path file) implements AutoCloseable {
  private static final Pattern FOR_STACKS =
      Pattern.compile("\"(?:ThreadDump|FindDeadlocks)\".* Total: (\\d+) ns");

  static SafepointLog create() throws IOException {
    return new SafepointLog(Files.createTempFile("safepoints", ".log"));
  }

  List<String> options() {
    return List.of("-Xlog:safepoint:file=" + file + "::filecount=0");
  }

  /** So far, for stacks and for the search for deadlocks. */
  double pausedNanos() throws IOException {
    return FOR_STACKS
        .matcher(Files.readString(file))
        .results()
        .mapToDouble(pause -> Double.parseDouble(pause.group(1)))
        .sum();
  }

  @Override
  public void close() throws IOException {
    Files.delete(file);
  }
}
