package demo.threads;

import demo.Traffic;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** Static initializers that wait for each other, or for a thread that needs their class. */
@SuppressWarnings("ClassInitializationDeadlock")
public final class CrossedInitializers {
  private static final CountDownLatch BOTH_BEGUN = new CountDownLatch(2);

  public CrossedInitializers() {}

  public void twoClasses(String name) {
    new Thread(Prices::load, name + "-1").start();
    new Thread(Taxes::load, name + "-2").start();
  }

  public void waitsForItsOwnThread(String name) {
    Thread initializer = new Thread(Catalog::load, name + "-1");
    initializer.start();
    // A parked thread can wake for no reason, and that ends no deadlock.
    Traffic.every(3000, () -> LockSupport.unpark(initializer));
  }

  private static final class Prices {
    static {
      CrossedLocks.meet(BOTH_BEGUN);
      Taxes.load();
    }

    static void load() {}
  }

  private static final class Taxes {
    static {
      CrossedLocks.meet(BOTH_BEGUN);
      Prices.load();
    }

    static void load() {}
  }

  private static final class Catalog {
    static {
      FutureTask<Boolean> filled = new FutureTask<>(CrossedInitializers::fillCatalog, true);
      new Thread(filled, "filler-1").start();
      Traffic.unchecked(filled::get);
    }

    static void load() {}
  }

  private static void fillCatalog() {
    Catalog.load();
  }
}
