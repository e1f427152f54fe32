package io.poolscope.control.editor;

import static io.poolscope.model.Setting.KEEP_ALIVE;
import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.RunState;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.OwnerKind;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.RejectionPolicies;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object that keeps its own copy of a pool's settings, and makes its next pool from that copy.
 * It is held weakly. Its fields are written directly: its setters take locks, and set the pool too.
 */
final class PoolOwner {
  private final WeakReference<Object> object;
  private final OwnerKind kind;
  private final PoolAdapter adapter;

  /** What its pool had after the latest change. */
  private volatile Settings last = Settings.NONE;

  private PoolOwner(Object object, OwnerKind kind, PoolAdapter adapter) {
    this.adapter = adapter;
    this.object = new WeakReference<>(object);
    this.kind = kind;
  }

  static @Nullable PoolOwner find(LivePool pool) {
    OwnerKind kind = pool.ownerKind();
    Object owner = kind == null ? null : kind.find(pool.executor());
    return kind == null || owner == null ? null : new PoolOwner(owner, kind, pool.adapter());
  }

  @Nullable Object object() {
    return object.get();
  }

  Settings last() {
    return last;
  }

  /** A stopped owner has none, or one that is shut down. */
  @Nullable Object pool() {
    return PrivateFields.read(object.get(), "executor");
  }

  boolean hasRunningPool() {
    Object pool = pool();
    return pool != null
        && adapter.supports(pool.getClass())
        && adapter.read(pool).state == RunState.RUNNING;
  }

  /** What its next pool would get. The settings that it does not keep are those of its last. */
  Settings read() {
    Object owner = object.get();
    Settings settings = last;
    for (Setting setting : Setting.givenIn(settings)) {
      Field field = owner == null ? null : kind.field(owner, setting);
      Object stored = field == null ? null : PrivateFields.read(owner, field);
      if (stored != null && !Objects.equals(loaded(setting, stored), rounded(setting, settings))) {
        settings = setting.with(settings, loaded(setting, stored));
      }
    }
    return settings;
  }

  /**
   * Sets what differs, and what limits that. The application may have changed the pool alone, and
   * an owner whose core is above its max cannot make another.
   */
  void write(Settings from, Settings to) throws IllegalAccessException {
    last = to;
    Object owner = object.get();
    Set<Setting> settings = Setting.differing(from, to);
    if (settings.contains(Setting.CORE) || settings.contains(Setting.MAX)) {
      Collections.addAll(settings, Setting.CORE, Setting.MAX);
    }
    if (settings.contains(Setting.CORE_TIMEOUT) || settings.contains(Setting.KEEP_ALIVE)) {
      Collections.addAll(settings, Setting.CORE_TIMEOUT, Setting.KEEP_ALIVE);
    }
    for (Setting setting : settings) {
      Field field = owner == null ? null : kind.field(owner, setting);
      if (field != null) {
        field.set(owner, stored(setting, requireNonNull(setting.of(to))));
      }
    }
  }

  /** A sentence if it cannot hold the new keep-alive exactly, or null. */
  @Nullable String rounding(Settings from, Settings to) {
    Object owner = object.get();
    Object kept = rounded(Setting.KEEP_ALIVE, to);
    return owner == null
            || kind.field(owner, Setting.KEEP_ALIVE) == null
            || Objects.equals(from.keepAliveMillis, to.keepAliveMillis)
            || Objects.equals(kept, to.keepAliveMillis)
        ? null
        : "Its owner keeps the keep-alive "
            + (kind.keepAliveUnitMillis == 1 ? "as an int" : "in whole seconds")
            + ", so a pool that it makes anew gets "
            + kept
            + " ms.";
  }

  private @Nullable Object rounded(Setting setting, Settings settings) {
    Object value = setting.of(settings);
    return value != null && setting == Setting.KEEP_ALIVE
        ? loaded(setting, stored(setting, value))
        : value;
  }

  private Object stored(Setting setting, Object value) {
    switch (setting) {
      case QUEUE_CAPACITY:
        return value.equals(Settings.UNBOUNDED) ? (Object) Integer.MAX_VALUE : value;
      case KEEP_ALIVE:
        // Upwards, since a pool whose core threads time out cannot be made with 0.
        long units = -Math.floorDiv(-(Long) value, kind.keepAliveUnitMillis);
        return (int) Math.min(Integer.MAX_VALUE, units);
      case REJECTION:
        return RejectionPolicies.handler((String) value);
      default:
        return value;
    }
  }

  private Object loaded(Setting setting, Object stored) {
    switch (setting) {
      case QUEUE_CAPACITY:
        return stored.equals(Integer.MAX_VALUE) ? (Object) Settings.UNBOUNDED : stored;
      case KEEP_ALIVE:
        return (Integer) stored * kind.keepAliveUnitMillis;
      case REJECTION:
        return RejectionPolicies.nameOf(stored);
      default:
        return stored;
    }
  }
}
