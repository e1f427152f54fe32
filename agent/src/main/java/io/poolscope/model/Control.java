package io.poolscope.model;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way in which a setting changes. Any thread may call, and no call waits over 10 s. */
public interface Control {
  /** Applies the request whole, or throws {@link ChangeRefused}. */
  Change change(ChangeRequest request);

  /** Returns the change that undid it, or throws {@link ChangeRefused}. */
  Change revert(long id, Author author);

  /**
   * Ends a temporary change as its expiry would. If the pool is busy or refuses, that throws {@link
   * ChangeRefused} and is tried again by itself.
   *
   * @return the pool's settings now, or null if it has ended
   */
  @Nullable Settings withdraw(long id, Author author);

  /** Throws {@link ChangeRefused} if this author could make no change at all. */
  void admit(Author author);

  Changes changes();

  /** Rises with each change, so that a cache of settings can tell that it is stale. */
  long changeCount();

  /** The listener hears of each logged change, in order, on an agent thread. It must not block. */
  void subscribe(Consumer<Change> listener);

  /**
   * Replaces the configured settings, and returns at once. From the next tick on they reach every
   * running pool with a stable name, later ones too. Only a value that differs from the last one
   * configured for that pool is set, and one that is no longer given goes back to the pool's own,
   * unless somebody has changed it since. What a pool refuses shows in "degraded".
   *
   * @param byPoolName asked about each row once a second, so it must be quick
   */
  void configure(Function<String, ConfiguredSettings> byPoolName);
}
