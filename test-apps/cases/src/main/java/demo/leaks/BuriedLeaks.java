package demo.leaks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Leaks that no name gives away, some of them among much else. */
public final class BuriedLeaks {
  private static final ThreadLocal<int[]> SCRATCH = ThreadLocal.withInitial(() -> new int[1]);
  private static final ThreadLocal<Boolean> TO_REPLICA = new ThreadLocal<>();
  private static final ThreadLocal<String> BUFFER = new ThreadLocal<>();
  private static final ThreadLocal<String> AFTER_MANY = new ThreadLocal<>();
  private static final ThreadLocal<String> AFTER_SETS = new ThreadLocal<>();
  private static final ThreadLocal<String> AFTER_THOUSANDS = new ThreadLocal<>();
  private static final ThreadLocal<String> EVERYWHERE = new ThreadLocal<>();

  private final List<ThreadLocal<String>> caches = new ArrayList<>();
  private final String name;

  public BuriedLeaks(String name) {
    this.name = name;
  }

  /** The same value each time, which one task in 25 does not clear. */
  public void flag() {
    AtomicInteger runs = new AtomicInteger();
    new Requests(name)
        .serve(
            user ->
                () -> {
                  TO_REPLICA.set(true);
                  if (runs.incrementAndGet() % 25 != 0) {
                    TO_REPLICA.remove();
                  }
                });
  }

  public void readByALaterTask() {
    Requests requests = new Requests(name);
    requests.serve(user -> () -> BUFFER.set(user));
    requests.serve(user -> BUFFER::get);
  }

  public void afterManyOthers() {
    addCaches(100);
    new Requests(name)
        .serve(
            user ->
                () -> {
                  caches.forEach(ThreadLocal::get);
                  AFTER_MANY.set(user);
                });
  }

  public void afterManySets() {
    new Requests(name)
        .serve(
            user ->
                () -> {
                  for (int i = 0; i < 2100; i++) {
                    SCRATCH.set(SCRATCH.get());
                  }
                  AFTER_SETS.set(user);
                });
  }

  public void afterManyCaches() {
    addCaches(12_000);
    Requests requests = new Requests(name);
    for (int first = 0; first < caches.size(); first += 100) {
      List<ThreadLocal<String>> some = caches.subList(first, first + 100);
      requests.submit(() -> some.forEach(ThreadLocal::get));
    }
    requests.awaitIdle();

    requests.serve(user -> () -> AFTER_THOUSANDS.set(user));
  }

  public void inThreePools() {
    for (String pool : new String[] {name, name + "-b", name + "-c"}) {
      new Requests(pool).serve(user -> () -> EVERYWHERE.set(user));
    }
  }

  private void addCaches(int count) {
    for (int i = 0; i < count; i++) {
      caches.add(ThreadLocal.withInitial(() -> "pattern"));
    }
  }
}
