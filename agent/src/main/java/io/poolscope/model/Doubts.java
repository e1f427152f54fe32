package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** What stands in the way of an all-clear, besides findings. */
public final class Doubts {
  public static final Doubts NONE = new Doubts(Collections.emptyList(), Collections.emptyList());

  /** Sentences on what the rules cannot decide yet. */
  public final List<String> tooEarly;

  /** Sentences on what is fully busy or growing, and cannot be judged by watching for longer. */
  public final List<String> unclear;

  public Doubts(List<String> tooEarly, List<String> unclear) {
    this.tooEarly = Collections.unmodifiableList(tooEarly);
    this.unclear = Collections.unmodifiableList(unclear);
  }
}
