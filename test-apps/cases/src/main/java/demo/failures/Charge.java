package demo.failures;

import java.io.IOException;
import java.util.concurrent.Callable;

/** A task that always fails, with a cause and with a message that holds the application's data. */
public final class Charge implements Runnable, Callable<Void> {
  public static final String MESSAGE = "card 4111-1111 was declined";

  @Override
  public void run() {
    throw new IllegalStateException(MESSAGE, new IOException("the gateway said no"));
  }

  @Override
  public Void call() {
    run();
    return null;
  }
}
