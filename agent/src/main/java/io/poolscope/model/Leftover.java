package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ThreadLocal that held a value between tasks. The value itself is never kept. */
public final class Leftover {
  public final LeftoverKind kind;
  public final String pool;

  /** Null where no task is to blame: inherited, or older than the attach. */
  public final @Nullable String task;

  public final String threadLocal;

  /** The name of the entry, where the ThreadLocal is a logging context. */
  public final @Nullable String mdcKey;

  public final String valueType;
  public final @Nullable String setAt;
  public final long count;
  public final List<String> tests;

  public Leftover(
      LeftoverKind kind,
      String pool,
      @Nullable String task,
      String threadLocal,
      @Nullable String mdcKey,
      String valueType,
      @Nullable String setAt,
      long count,
      List<String> tests) {
    this.kind = kind;
    this.pool = pool;
    this.task = task;
    this.threadLocal = threadLocal;
    this.mdcKey = mdcKey;
    this.valueType = valueType;
    this.setAt = setAt;
    this.count = count;
    this.tests = Collections.unmodifiableList(tests);
  }
}
