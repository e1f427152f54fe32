package demo.harm;

import demo.Pools;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Deploys an application in a loader of its own, lends it a pool, and undeploys it. */
public final class Container {
  private final WeakReference<ClassLoader> loader;
  private final ThreadPoolExecutor pool;
  private @Nullable AutoCloseable app;

  @SuppressWarnings("unchecked") // The application is a Consumer<ExecutorService>.
  public Container() throws ReflectiveOperationException {
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    ClassLoader isolated = new IsolatingLoader();
    loader = new WeakReference<>(isolated);
    Thread.currentThread().setContextClassLoader(isolated);
    app = (AutoCloseable) isolated.loadClass("demo.harm.WebApp").getConstructor().newInstance();

    Thread.currentThread().setContextClassLoader(own);
    pool = Pools.fixed("container", 1);
    Pools.prestart(pool);

    Thread.currentThread().setContextClassLoader(isolated);
    ((Consumer<ExecutorService>) app).accept(pool);
  }

  public void undeploy() throws Exception {
    Objects.requireNonNull(app).close();
    app = null;
  }

  public boolean loaderLives() {
    System.gc();
    return loader.get() != null;
  }
}
