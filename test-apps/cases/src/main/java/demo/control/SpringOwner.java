package demo.control;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Spring's executor and scheduler, as their application sees them. For Spring 5 and 6. */
public final class SpringOwner {
  private final ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();
  private final WeakReference<Object> watched;
  private @Nullable ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();

  public SpringOwner(String name, boolean ownThreadFactory) {
    ThreadPoolTaskExecutor bean = bean();
    watched = new WeakReference<>(bean);
    bean.setBeanName(name);
    bean.setCorePoolSize(2);
    bean.setMaxPoolSize(2);
    bean.setQueueCapacity(100);
    if (ownThreadFactory) {
      bean.setThreadFactory(Pools.threads(name));
      bean.setTaskDecorator(task -> task);
    }
    start();
    scheduler.setBeanName(name + "Timers");
    scheduler.setPoolSize(2);
    scheduler.initialize();
    scheduler.execute(() -> {});
  }

  public String beanSays() {
    ThreadPoolTaskExecutor bean = bean();
    return describe(
        bean.getCorePoolSize(),
        bean.getMaxPoolSize(),
        bean.getQueueCapacity(),
        bean.getKeepAliveSeconds());
  }

  public String poolSays() {
    ThreadPoolExecutor pool = bean().getThreadPoolExecutor();
    return describe(
        pool.getCorePoolSize(),
        pool.getMaximumPoolSize(),
        pool.getQueue().remainingCapacity(),
        pool.getKeepAliveTime(TimeUnit.SECONDS));
  }

  public String rest() {
    ThreadPoolExecutor pool = bean().getThreadPoolExecutor();
    return pool.allowsCoreThreadTimeOut()
        + " "
        + pool.getRejectedExecutionHandler().getClass().getSimpleName();
  }

  public void growByOne() {
    bean().setMaxPoolSize(bean().getMaxPoolSize() + 1);
    bean().setCorePoolSize(bean().getCorePoolSize() + 1);
  }

  public void setMaxOfThePoolAlone(int max) {
    bean().getThreadPoolExecutor().setMaximumPoolSize(max);
  }

  public void restart() {
    bean().shutdown();
    start();
  }

  /** The scheduler's getter asks the pool, so only a new pool shows what the bean holds. */
  public int restartScheduler() {
    scheduler.shutdown();
    scheduler.initialize();
    scheduler.execute(() -> {});
    return scheduler.getScheduledThreadPoolExecutor().getCorePoolSize();
  }

  /** Holds the monitor of the bean's getters and setters for good. */
  public void jam() throws ReflectiveOperationException {
    Field field = ThreadPoolTaskExecutor.class.getDeclaredField("poolSizeMonitor");
    field.setAccessible(true);
    Object monitor = field.get(bean());
    Gate never = new Gate();
    Thread holder =
        new Thread(
            () -> {
              synchronized (monitor) {
                never.run();
              }
            });
    holder.start();
    Waits.until(() -> holder.getState() == Thread.State.WAITING);
  }

  public void drop() {
    bean().shutdown();
    executor = null;
  }

  public boolean beanLives() {
    System.gc();
    return watched.get() != null;
  }

  private void start() {
    bean().initialize();
    Pools.prestart(bean().getThreadPoolExecutor());
  }

  private ThreadPoolTaskExecutor bean() {
    return Objects.requireNonNull(executor);
  }

  private static String describe(int core, int max, int capacity, long keepAliveSeconds) {
    return core + "/" + max + " queue " + capacity + " idle " + keepAliveSeconds;
  }
}
