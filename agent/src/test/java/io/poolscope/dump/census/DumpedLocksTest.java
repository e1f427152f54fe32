package io.poolscope.dump.census;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.dump.DumpReader;
import io.poolscope.dump.MadeUpDump;
import io.poolscope.dump.SavedText;
import io.poolscope.model.Deadlock;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DumpedLocksTest {
  private static final String LOCK = "java.util.concurrent.locks.ReentrantLock$NonfairSync@";
  private static final String REPORT =
      """

      Found one Java-level deadlock:
      "a":
        which is held by "b"
      "b":
        which is held by "a"

      Java stack information for the threads listed above:
      """;

  private static MadeUpDump.Entry waiter(int id, String name, int line) {
    return MadeUpDump.thread(
            id,
            name,
            Thread.State.WAITING,
            List.of(
                "sun.misc.Unsafe.park(Native Method)",
                "java.util.concurrent.locks.ReentrantLock.lock(ReentrantLock.java:1)",
                "acme.Bank.transfer(Bank.java:" + line + ")"))
        .awaiting(LOCK + id);
  }

  private static String dump(int second, int line) {
    return MadeUpDump.write(
        MadeUpDump.Format.JSTACK_8, second, List.of(waiter(1, "a", line), waiter(2, "b", line)));
  }

  private static List<Deadlock> deadlocksIn(String text) throws IOException {
    DumpReader reader = new DumpReader();
    reader.read(SavedText.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "log"));
    return DumpCensus.of(reader.dumps, null, null).samples.census.deadlocks;
  }

  @Test
  void aDeadlockStaysWhenTheLastDumpEndsBeforeTheJvmsReport() throws IOException {
    assertThat(deadlocksIn(dump(0, 7) + dump(5, 7))).isEmpty();
    assertThat(deadlocksIn(dump(0, 7) + REPORT + dump(5, 7))).hasSize(1);
    assertThat(deadlocksIn(dump(0, 7) + REPORT + dump(5, 7) + REPORT)).hasSize(1);
  }

  @Test
  void itEndsWhenItsThreadsMove() throws IOException {
    assertThat(deadlocksIn(dump(0, 7) + REPORT + dump(5, 9))).isEmpty();
  }
}
