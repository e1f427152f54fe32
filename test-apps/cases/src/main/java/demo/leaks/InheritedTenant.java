package demo.leaks;

import demo.Pools;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** The first submitter's tenant stays with the worker that its task caused to start. */
public final class InheritedTenant {
  private static final ThreadLocal<String> TENANT = new InheritableThreadLocal<>();

  private final ThreadPoolExecutor pool;

  public InheritedTenant(String name) {
    pool = Pools.fixed(name, 1);
  }

  /** The healthy twin: the worker is there before any tenant. */
  public void prestart() {
    Pools.prestart(pool);
  }

  /** Returns the tenant that the task saw. */
  public String serve(String tenant) throws InterruptedException, ExecutionException {
    TENANT.set(UserContext.SECRET + tenant);
    try {
      return String.valueOf(pool.submit(TENANT::get).get());
    } finally {
      TENANT.remove();
    }
  }
}
