package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** The change log at one moment. */
public final class Changes {
  public static final Changes NONE = new Changes(Collections.emptyList(), 0, false);

  /** Oldest first. */
  public final List<Change> kept;

  /** How many older ones have made room. */
  public final long dropped;

  /** False with control=off. */
  public final boolean allowed;

  public Changes(List<Change> kept, long dropped, boolean allowed) {
    this.kept = Collections.unmodifiableList(kept);
    this.dropped = dropped;
    this.allowed = allowed;
  }
}
