package io.poolscope.pool;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.PoolKind;
import io.poolscope.model.Setting;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Where one library's owner of a pool keeps its own copy of the settings. It keeps the pool in
 * "executor".
 */
public abstract class OwnerKind {
  public final long keepAliveUnitMillis;
  private final String packagePrefix;

  protected OwnerKind(String packagePrefix, long keepAliveUnitMillis) {
    this.packagePrefix = packagePrefix;
    this.keepAliveUnitMillis = keepAliveUnitMillis;
  }

  /** An owner has one of these at most. */
  protected abstract String[] fieldNames(Setting setting);

  /** Finds the pool's owner by reading fields alone. */
  public abstract @Nullable Object find(Object pool);

  protected boolean canOwn(PoolKind kind) {
    return true;
  }

  /** The name that the library knows the pool by, or null. It runs in a hook. */
  protected @Nullable String beanName(Object pool, Object threadFactory, PoolCatalog catalog) {
    return null;
  }

  /** What to warn of when a pool is changed whose owner is not found, or null. */
  public @Nullable String warningIfNotFound() {
    return null;
  }

  protected final boolean owns(@Nullable Object candidate, Object pool) {
    return candidate != null
        && field(candidate, Setting.CORE) != null
        && PrivateFields.read(candidate, "executor") == pool;
  }

  /** Null if this owner, or its release, does not keep the setting in the way that is known. */
  public final @Nullable Field field(Object owner, Setting setting) {
    for (String name : fieldNames(setting)) {
      Field field = PrivateFields.find(owner.getClass(), name);
      if (field != null
          && field.getDeclaringClass().getName().startsWith(packagePrefix)
          && !Modifier.isFinal(field.getModifiers())
          && (field.getType() == int.class
              || setting == Setting.CORE_TIMEOUT
              || setting == Setting.REJECTION)) {
        return field;
      }
    }
    return null;
  }
}
