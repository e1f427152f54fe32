package demo.leaks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import demo.Waits;
import java.util.concurrent.ExecutionException;

/** Tasks set the current user, and forget it or clean up. */
public final class ForgottenUser {
  private final Requests requests;

  public ForgottenUser(String name) {
    requests = new Requests(name);
  }

  public void leak() {
    requests.serve(user -> () -> UserContext.CURRENT.set(user));
  }

  public void remove() {
    requests.serve(user -> () -> serve(user, true));
  }

  public void setNull() {
    requests.serve(
        user ->
            () -> {
              UserContext.CURRENT.set(user);
              UserContext.CURRENT.set(null);
            });
  }

  /** 10,000 tasks in ten seconds. One skips its clean-up, and the very next hides the evidence. */
  public void leakRarely() {
    long start = System.nanoTime();
    for (int i = 0; i < 10_000; i++) {
      String user = UserContext.SECRET + i;
      boolean cleansUp = i != 7_777;
      requests.submit(() -> serve(user, cleansUp));
      if (i % 10 == 0) {
        sleepUntil(start, i);
      }
    }
    requests.awaitIdle();
  }

  /** 20,000 tasks in five seconds, which is fast enough to be sampled. */
  public void serveBriskly(boolean cleansUp) {
    long start = System.nanoTime();
    for (int i = 0; i < 20_000; i++) {
      String user = UserContext.SECRET + i;
      requests.submit(() -> serve(user, cleansUp));
      if (i % 40 == 0) {
        sleepUntil(start, i / 40 * 10);
      }
    }
    requests.awaitIdle();
  }

  public String seenByNextTask() throws InterruptedException, ExecutionException {
    return requests.ask(UserContext.CURRENT::get);
  }

  private static void sleepUntil(long startNanos, int millisLater) {
    Waits.sleep(Math.max(0, millisLater - NANOSECONDS.toMillis(System.nanoTime() - startNanos)));
  }

  private static void serve(String user, boolean cleansUp) {
    UserContext.CURRENT.set(user);
    if (cleansUp) {
      UserContext.CURRENT.remove();
    }
  }
}
