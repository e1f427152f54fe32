package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one stack says that its thread is doing. */
public final class Activity {
  /** Stands for the library in which a virtual thread is that could run. */
  public static final String CARRIERS = "carriers";

  public static final Activity WAITS_FOR_CARRIER =
      new Activity(Cause.CPU, CARRIERS, null, false, Collections.emptyList());

  /** Of a thread that has no task, and whose stack is of no interest. */
  public static final Activity BETWEEN_TASKS =
      new Activity(Cause.UNKNOWN, null, null, true, Collections.emptyList());

  public final Cause cause;

  /** The known library that it is in. */
  public final @Nullable String library;

  /** The topmost frame of the application. */
  public final @Nullable String frame;

  /** It waits for something to do, as an accept, select or consumer loop does for life. */
  public final boolean awaitsWork;

  /** Top first. */
  public final List<String> stack;

  public Activity(
      Cause cause,
      @Nullable String library,
      @Nullable String frame,
      boolean awaitsWork,
      List<String> stack) {
    this.cause = cause;
    this.library = library;
    this.frame = frame;
    this.awaitsWork = awaitsWork;
    this.stack = Collections.unmodifiableList(stack);
  }

  public boolean waitsForCarrier() {
    return CARRIERS.equals(library);
  }
}
