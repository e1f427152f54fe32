package demo.failures;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A schedule that dies at once, and whose failure is read on command. */
public final class ReadLate {
  private final Future<?> schedule;

  public ReadLate(String name) {
    schedule =
        Executors.newScheduledThreadPool(1, work -> new Thread(work, name))
            .scheduleAtFixedRate(
                () -> {
                  throw new IllegalStateException();
                },
                0,
                1,
                TimeUnit.SECONDS);
  }

  public String read() throws InterruptedException {
    try {
      return String.valueOf(schedule.get());
    } catch (ExecutionException failure) {
      return failure.toString();
    }
  }
}
