package demo.leaks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Two workers whose ids lie far apart, as they do in a program that has made many threads. */
public final class DistantWorkers {
  private final ExecutorService leaking;
  private final ExecutorService tidy;

  public DistantWorkers(String leakingName, String tidyName, int idsApart) {
    leaking = poolWithIdMultipleOf(idsApart, leakingName);
    tidy = poolWithIdMultipleOf(idsApart, tidyName);
  }

  /** The tidy worker's task begins and ends in the middle of the other's. */
  public boolean leakAfterTheOthersTask() throws Exception {
    CountDownLatch begun = new CountDownLatch(1);
    Future<Boolean> leak =
        leaking.submit(
            () -> {
              begun.countDown();
              boolean ended = tidy.awaitTermination(1, TimeUnit.MINUTES);
              UserContext.CURRENT.set(UserContext.SECRET);
              return ended;
            });
    begun.await();
    tidy.execute(
        () -> {
          UserContext.CURRENT.set(UserContext.SECRET);
          UserContext.CURRENT.remove();
        });
    tidy.shutdown();
    return leak.get();
  }

  private static ExecutorService poolWithIdMultipleOf(int idsApart, String name) {
    return Executors.newFixedThreadPool(
        1,
        worker -> {
          Thread thread;
          do {
            thread = new Thread(worker, name + "-1");
          } while (thread.getId() % idsApart != 0);
          return thread;
        });
  }
}
