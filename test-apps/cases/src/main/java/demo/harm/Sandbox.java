package demo.harm;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Pools;
import demo.Waits;
import java.security.Permission;
import java.security.Policy;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes and uses pools under a SecurityManager that grants it nothing but its own removal. */
public final class Sandbox {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  /** Returns the messages of what was thrown at the application, on any of its threads. */
  public Set<String> run(String name) throws InterruptedException {
    Set<String> thrown = ConcurrentHashMap.newKeySet();
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> thrown.add(failure.toString()));
    Policy.setPolicy(new Strict());
    System.setSecurityManager(new SecurityManager());
    try {
      ThreadPoolExecutor pool = Pools.fixed(name, 2);
      ScheduledExecutorService timers = Pools.scheduled(name + "-timers", 1);
      for (int i = 0; i < 50; i++) {
        String user = "user-" + i;
        pool.execute(() -> USER.set(user));
        read(pool.submit(Sandbox::fail), thrown);
        read(timers.schedule(Sandbox::fail, 30, MILLISECONDS), thrown);
      }
      Waits.untilCompleted(pool, 100);
    } finally {
      System.setSecurityManager(null);
    }
    return thrown;
  }

  private static void fail() {
    throw new IllegalStateException("its own");
  }

  private static void read(Future<?> future, Set<String> thrown) throws InterruptedException {
    try {
      future.get();
    } catch (ExecutionException e) {
      thrown.add(String.valueOf(e.getCause()));
    }
  }

  private static final class Strict extends Policy {
    @Override
    public boolean implies(ProtectionDomain domain, Permission permission) {
      boolean jdk = String.valueOf(domain.getCodeSource()).matches("\\((jrt:|file:.*/lib/ext/).*");
      return jdk || permission.getName().equals("setSecurityManager");
    }
  }
}
