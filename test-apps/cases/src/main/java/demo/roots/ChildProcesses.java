package demo.roots;

import demo.Pools;
import demo.Traffic;
import java.io.IOException;
import java.util.concurrent.ExecutorService;

/** Tasks that run other programs. Each of those ends with the JVM at the latest. */
public final class ChildProcesses {
  private final String name;

  public ChildProcesses(String name) {
    this.name = name;
  }

  /** Nobody reads the child's output. */
  public void awaitEnd(String program) {
    Pools.fixed(name, 1).submit(() -> convert(program));
  }

  private static int convert(String program) throws IOException, InterruptedException {
    return new ProcessBuilder(program).start().waitFor();
  }

  public void readOutput(String seconds, int everyMillis) {
    ExecutorService pool = Pools.fixed(name, 1);
    Traffic.every(everyMillis, () -> pool.submit(() -> firstByte(seconds)));
  }

  private static int firstByte(String seconds) throws IOException {
    return new ProcessBuilder("sleep", seconds).start().getInputStream().read();
  }

  /** The JDK waits for each child in a pool of its own. */
  public void shortOnesThenOneThatStays() throws IOException, InterruptedException {
    for (int i = 0; i < 8; i++) {
      convert("true");
    }
    new ProcessBuilder("cat").start();
  }
}
