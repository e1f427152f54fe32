package demo.leaks;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A context object of the application's own, which notices when somebody calls it. */
final class RequestContext {
  static final AtomicInteger CALLS = new AtomicInteger();

  @Nullable String user;

  RequestContext(@Nullable String user) {
    this.user = user;
  }

  @Override
  public String toString() {
    CALLS.incrementAndGet();
    return String.valueOf(user);
  }

  @Override
  public int hashCode() {
    CALLS.incrementAndGet();
    return 1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    CALLS.incrementAndGet();
    return this == other;
  }
}
