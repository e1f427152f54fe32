package demo.failures;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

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

  /** Returns, though a stage that it has added to a finished future has failed. */
  public static final class InStage implements Runnable {
    @Override
    public void run() {
      CompletableFuture.completedFuture("cart").thenApply(cart -> new Charge().call());
    }
  }
}
