package io.poolscope.control.editor;

import io.poolscope.log.Log;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.OwnerKind;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the owners of changed pools in agreement with them.
 *
 * <p>An owner hands a change on to its next pool, so an undo has to reach that pool too. All pools
 * of one owner therefore share a key: the id of the first that was changed.
 */
public final class PoolOwners {
  private final Map<Long, PoolOwner> byKey = new ConcurrentHashMap<>();

  /** A pool without a known owner has its id for a key. */
  public long key(LivePool pool) {
    for (Map.Entry<Long, PoolOwner> known : byKey.entrySet()) {
      if (known.getValue().pool() == pool.executor()) {
        return known.getKey();
      }
    }
    return pool.id();
  }

  /** Whether an owner lives that may yet make a pool with this key. */
  public boolean has(long key) {
    PoolOwner owner = byKey.get(key);
    return owner != null && owner.object() != null;
  }

  public boolean hasRunningPool(long key) {
    PoolOwner owner = byKey.get(key);
    return owner != null && owner.hasRunningPool();
  }

  /** What the owner's next pool would get. Null if there is no owner. */
  public @Nullable Settings settings(long key) {
    PoolOwner owner = byKey.get(key);
    return owner == null || owner.object() == null ? null : owner.read();
  }

  /** The settings in which an owner's new pool differs from its last one after the last change. */
  public Set<Setting> notHandedOn(LivePool pool, Settings now) {
    PoolOwner owner = byKey.get(key(pool));
    return Setting.differing(owner == null ? now : owner.last(), now);
  }

  /** Once the pool has taken a change. */
  public void tell(LivePool pool, Settings from, Settings to) {
    byKey.values().removeIf(owner -> owner.object() == null);
    long key = key(pool);
    PoolOwner found = byKey.containsKey(key) ? null : PoolOwner.find(pool);
    if (found != null) {
      byKey.put(key, found);
    }
    tell(key, from, to);
  }

  public void tell(long key, Settings from, Settings to) {
    PoolOwner owner = byKey.get(key);
    try {
      if (owner != null) {
        owner.write(from, to);
      }
    } catch (IllegalAccessException | IllegalArgumentException failure) {
      Log.warn("The owner of a changed pool keeps its old settings: " + failure);
    }
  }

  /** A sentence if the owner will not agree with the pool, or null. */
  static @Nullable String warning(LivePool pool, Settings from, Settings to) {
    PoolOwner owner = PoolOwner.find(pool);
    if (owner != null) {
      return owner.rounding(from, to);
    }
    OwnerKind kind = pool.ownerKind();
    return kind == null || from.equals(to) ? null : kind.warningIfNotFound();
  }
}
