package io.poolscope.aggregate;

/** One pool object, and the name under which it is shown. */
public final class RowMember {
  public final String name;
  public final boolean nameStable;
  public final Long poolId;

  RowMember(String name, boolean nameStable, Long poolId) {
    this.name = name;
    this.nameStable = nameStable;
    this.poolId = poolId;
  }
}
