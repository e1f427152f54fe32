package io.poolscope.output.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DiskWritesTest {
  private final DiskWrites writes = new DiskWrites("The folder", Duration.ofMillis(50));
  private final List<String> written = new CopyOnWriteArrayList<>();
  private final Thread writer = new Thread(writes::serve);

  @BeforeEach
  void start() {
    writer.start();
  }

  @AfterEach
  void stop() throws InterruptedException {
    writes.close(Duration.ZERO);
    writer.join();
  }

  @Test
  void aDiskThatHangsHoldsUpNeitherTheCallerNorTheExit() {
    Semaphore disk = new Semaphore(0);
    writes.add("first", disk::acquireUninterruptibly);
    await().until(() -> writes.degraded().toString().contains("does not answer"));

    IntStream.range(0, 10).forEach(i -> writes.add("file" + i, () -> written.add("file" + i)));
    assertThat(writes.degraded()).contains("The folder has missed 7 reports.");
    writes.close(Duration.ofDays(1));

    assertThat(written).isEmpty();
    disk.release();
  }

  @Test
  void aFullDiskIsTriedAgainWithTheLatestOfEachFile() {
    AtomicBoolean isFull = new AtomicBoolean(true);
    writes.add(
        "opened",
        () -> {
          if (isFull.get()) {
            throw new IOException("No space left on device");
          }
          written.add("opened");
        });
    writes.add("worst", () -> written.add("bad"));
    writes.add("worst", () -> written.add("worse"));
    await().until(() -> writes.degraded().toString().contains("No space left"));

    isFull.set(false);

    await().until(() -> written.equals(List.of("opened", "worse")) && writes.degraded().isEmpty());
  }
}
