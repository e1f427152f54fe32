package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** What a pool is called and where it was made. Pools with equal origins are one row. */
public final class PoolOrigin {
  public static final PoolOrigin OTHER = new PoolOrigin(PoolSnapshot.OTHER, false, null);

  public final String name;

  /** False if the name depends on the order of start-up. */
  public final boolean stable;

  public final @Nullable String createdBy;

  /** Its threads have default names, so it is called after the method that made it. */
  public final boolean namedAfterCode;

  public PoolOrigin(String name, boolean stable, @Nullable String createdBy) {
    this(name, stable, createdBy, false);
  }

  public PoolOrigin(
      String name, boolean stable, @Nullable String createdBy, boolean namedAfterCode) {
    this.namedAfterCode = namedAfterCode;
    this.name = name;
    this.stable = stable;
    this.createdBy = createdBy;
  }

  /** Two pools from unknown places may be from different ones. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof PoolOrigin
            && createdBy != null
            && createdBy.equals(((PoolOrigin) other).createdBy)
            && name.equals(((PoolOrigin) other).name));
  }

  @Override
  public int hashCode() {
    return createdBy == null
        ? System.identityHashCode(this)
        : 31 * name.hashCode() + createdBy.hashCode();
  }
}
