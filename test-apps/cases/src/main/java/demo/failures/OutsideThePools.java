package demo.failures;

import demo.Waits;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** Failures on threads that are in no pool. */
public final class OutsideThePools {
  public OutsideThePools() {}

  /** With two CPUs or fewer, a JDK before 25 starts a plain thread for this. */
  public void runAsync(boolean read) {
    CompletableFuture<Void> future = CompletableFuture.runAsync(new Charge());
    Waits.until(future::isDone);
    if (read) {
      future.exceptionally(failure -> null);
    }
  }

  public void onSpringsSimpleExecutor(String name) {
    Waits.until(new SimpleAsyncTaskExecutor(name + "-").submit((Runnable) new Charge())::isDone);
  }

  public void killTimer(String name) {
    new Timer(name)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                new Charge().run();
              }
            },
            0);
  }

  /** It serves for some seconds first, and has a handler that says nothing. */
  public void killListener(String name) {
    Thread listener =
        new Thread(
            () -> {
              Waits.sleep(15_000);
              new Charge().run();
            },
            name);
    listener.setUncaughtExceptionHandler(
        (dead, failure) -> System.out.println("handled in " + dead.getName()));
    listener.start();
  }
}
