package demo.harm;

import com.alibaba.ttl.TransmittableThreadLocal;
import demo.Pools;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;

/** Callers whose user reaches a pool's threads only if Alibaba's agent has woven that pool. */
public final class TransmittedUsers {
  private static final TransmittableThreadLocal<String> USER = new TransmittableThreadLocal<>();

  private final ExecutorService plain = Pools.fixed("plain", 1);
  private final ExecutorService scheduler = Pools.scheduled("scheduler", 1);
  private final ExecutorService forkJoin = new ForkJoinPool(1);

  /** The user that a task saw in each of three pools. */
  public String submitAs(String user) throws InterruptedException {
    USER.set(user);
    BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    StringJoiner users = new StringJoiner(" ");
    for (ExecutorService pool : Arrays.asList(plain, scheduler, forkJoin)) {
      pool.submit(() -> seen.add(String.valueOf(USER.get())));
      users.add(seen.take());
    }
    return users.toString();
  }
}
