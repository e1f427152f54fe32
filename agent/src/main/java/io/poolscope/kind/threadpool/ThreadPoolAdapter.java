package io.poolscope.kind.threadpool;

import io.poolscope.gauge.Queues;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Framework;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolSetter;
import io.poolscope.pool.RejectionPolicies;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** ThreadPoolExecutor and its subclasses, and the base for copies of it. */
public class ThreadPoolAdapter implements PoolAdapter {
  private static final PoolKind KIND =
      new PoolKind("thread-pool", Trait.ADMITS_IN_STAGES, Trait.GROWS_WHEN_QUEUE_IS_FULL)
          .sizedBy(
              "spring.task.execution.pool.core-size",
              "applicationTaskExecutor",
              Framework.SPRING_BOOT);

  private static final RunState[] STATES = RunState.values();
  private static final int COUNT_BITS = 29;

  private static final String JDK_POOL = "java.util.concurrent.ThreadPoolExecutor";
  private static final int COPY_ATTEMPTS = 20;

  private final ClassValue<String> policies =
      new ClassValue<String>() {
        @Override
        protected String computeValue(Class<?> handler) {
          return policyOf(handler.getName());
        }
      };

  @Override
  public boolean supports(Class<?> poolClass) {
    return ThreadPoolExecutor.class.isAssignableFrom(poolClass);
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolSetter setter() {
    return new ThreadPoolSetter();
  }

  @Override
  public GaugeReading read(Object pool) {
    int control = control(pool);
    Collection<?> queue = queue(pool);
    int core = PrivateFields.require(pool, "corePoolSize", Integer.class);
    int max = PrivateFields.require(pool, "maximumPoolSize", Integer.class);
    Integer capacity = Queues.capacityIfKnown(queue);
    Settings settings =
        new Settings(
            core,
            max,
            capacity,
            TimeUnit.NANOSECONDS.toMillis(PrivateFields.require(pool, "keepAliveTime", Long.class)),
            PrivateFields.require(pool, "allowCoreThreadTimeOut", Boolean.class),
            rejection(pool));
    int size = control & ((1 << COUNT_BITS) - 1);
    int largest = Math.max(size, PrivateFields.require(pool, "largestPoolSize", Integer.class));
    int ceiling =
        capacity != null && capacity == Settings.UNBOUNDED && !Queues.decidesOffers(queue)
            ? Math.max(1, core)
            : max;
    return new GaugeReading(
        state(control),
        settings,
        new ThreadCounts(size, null, largest, ceiling, null, null),
        Queues.read(queue));
  }

  @Override
  public Collection<?> queue(Object pool) {
    return PrivateFields.require(pool, "workQueue", Collection.class);
  }

  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    IdentityHashMap<Thread, Boolean> threads = new IdentityHashMap<>();
    // The set belongs to the main lock, which the pool may hold for ever. Copy it without.
    for (int attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
      try {
        Collection<?> workers = PrivateFields.require(pool, "workers", Collection.class);
        for (Object worker : workers) {
          threads.put(
              PrivateFields.require(worker, "thread", Thread.class),
              PrivateFields.require(worker, "state", Integer.class) == 1);
        }
        break;
      } catch (ConcurrentModificationException changed) {
        threads.clear();
      }
    }
    return threads;
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, "threadFactory");
  }

  @Override
  public @Nullable Object poolOf(Object worker) {
    Object pool =
        worker.getClass().getName().endsWith(".ThreadPoolExecutor$Worker")
            ? PrivateFields.read(worker, "this$0")
            : null;
    return pool != null && supports(pool.getClass()) ? pool : null;
  }

  @Override
  public @Nullable String silentDropPolicy(Object pool) {
    String policy = rejection(pool);
    boolean dropsAfterShutdown = policy.equals("caller-runs") || policy.equals("discard-oldest");
    return policy.equals("discard")
            || (dropsAfterShutdown && state(control(pool)) != RunState.RUNNING)
        ? policy
        : null;
  }

  @Override
  public boolean rejectsByException(Object pool) {
    return false;
  }

  @Override
  public boolean hasInterruptedWorkers(Object pool) {
    return state(control(pool)).compareTo(RunState.STOP) >= 0;
  }

  public final String rejection(Object pool) {
    return policies.get(PrivateFields.require(pool, "handler", Object.class).getClass());
  }

  /** The class in which the handlers of a copy are nested. */
  protected String poolClassName() {
    return JDK_POOL;
  }

  private String policyOf(String handler) {
    if (handler.startsWith(JDK_POOL + "$") || handler.startsWith(poolClassName() + "$")) {
      switch (handler.substring(handler.indexOf('$') + 1)) {
        case "AbortPolicy":
        case "RejectPolicy":
        case "RejectHandler":
          return "abort";
        case "CallerRunsPolicy":
          return "caller-runs";
        case "DiscardPolicy":
          return "discard";
        case "DiscardOldestPolicy":
          return "discard-oldest";
        default:
          break;
      }
    }
    return RejectionPolicies.nameOfOwn(handler);
  }

  private static int control(Object pool) {
    return PrivateFields.require(pool, "ctl", AtomicInteger.class).get();
  }

  private static RunState state(int control) {
    return STATES[(control >> COUNT_BITS) + 1];
  }
}
