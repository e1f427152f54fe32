package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The application's own frames in one stack. */
public final class CallPath {
  public static final CallPath NONE = new CallPath(Collections.emptyList(), null, null);

  /** Innermost first. */
  public final List<String> frames;

  /** The controller, listener or job through which the work came in. */
  public final @Nullable String entry;

  /** The line at which the thread runs a parallel stream, unless it is a fork-join worker. */
  public final @Nullable String streamAt;

  public CallPath(List<String> frames, @Nullable String entry, @Nullable String streamAt) {
    this.frames = Collections.unmodifiableList(frames);
    this.entry = entry;
    this.streamAt = streamAt;
  }

  /** Whether one of the frames is in this method, or in a lambda of it. */
  public boolean passesThrough(String method) {
    return frames.stream().anyMatch(frame -> FrameText.sourceMethod(frame).equals(method));
  }
}
