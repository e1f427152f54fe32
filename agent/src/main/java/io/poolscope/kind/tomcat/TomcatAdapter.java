package io.poolscope.kind.tomcat;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.model.Framework;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.pool.PoolSetter;
import java.util.Collection;
import java.util.concurrent.LinkedBlockingQueue;

/** Tomcat's ThreadPoolExecutor: a subclass of the JDK's, or a copy of it with the same fields. */
public final class TomcatAdapter extends ThreadPoolAdapter {
  private static final PoolKind KIND =
      new PoolKind("tomcat", Trait.ADMITS_IN_STAGES, Trait.GROWS_BEFORE_QUEUEING)
          .sizedBy("server.tomcat.threads.max", "https?-.*", Framework.SPRING_BOOT)
          .sizedBy("maxThreads of its Connector or Executor", ".*", Framework.NONE);

  private static final String QUEUE = "org.apache.tomcat.util.threads.TaskQueue";
  private static final String POOL = "org.apache.tomcat.util.threads.ThreadPoolExecutor";

  @Override
  public boolean supports(Class<?> poolClass) {
    return ClassHierarchy.includes(poolClass, POOL);
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolSetter setter() {
    return new TomcatSetter();
  }

  @Override
  protected String poolClassName() {
    return POOL;
  }

  /** It catches its own handler's exception, and tries its queue once more. */
  @Override
  public boolean rejectsByException(Object pool) {
    return rejection(pool).equals("abort");
  }

  @Override
  public boolean isThreadRenewal(Throwable thrown) {
    return thrown.getClass().getName().endsWith(".StopPooledThreadException");
  }

  @Override
  public boolean isPlainQueue(Collection<?> queue) {
    return super.isPlainQueue(queue)
        || (queue instanceof LinkedBlockingQueue && queue.getClass().getName().equals(QUEUE));
  }
}
