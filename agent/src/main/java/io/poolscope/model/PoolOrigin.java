package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** What a pool is called and where it was made. Pools with equal origins are one row. */
public final class PoolOrigin {
  public static final PoolOrigin OTHER = new PoolOrigin(PoolSnapshot.OTHER, false, null);

  /** No frame is spelled so. */
  private static final String OF_GROUP = "";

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

  /** Stands in for a pool where a task fails on a thread that is in none. */
  public static PoolOrigin ofGroup(String pattern) {
    return new PoolOrigin(pattern, true, OF_GROUP);
  }

  public boolean isOfGroup() {
    return OF_GROUP.equals(createdBy);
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
