package io.poolscope.config;

import io.poolscope.log.Log;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Follows a source from one good document to the next. One thread polls; any may ask for problems.
 */
public final class ConfigurationPoller {
  private static final long MAX_PAUSE_MILLIS = 30_000;

  private final ConfigurationSource source;
  private final Map<String, String> environment;

  private boolean polled;
  private int failuresInARow;
  private byte @Nullable [] lastRead;
  private byte @Nullable [] lastJudged;
  private @Nullable String verdict;
  private byte @Nullable [] inForce;
  private volatile @Nullable String problem;
  private volatile boolean closed;

  public ConfigurationPoller(ConfigurationSource source, Map<String, String> environment) {
    this.source = source;
    this.environment = environment;
  }

  /** The document, if it is good and differs from the one in force. */
  public @Nullable Configuration poll() {
    byte[] before = lastRead;
    boolean first = !polled;
    polled = true;
    lastRead = null;
    try {
      byte[] bytes = source.read();
      failuresInARow = 0;
      lastRead = Arrays.equals(bytes, lastJudged) ? lastJudged : bytes;
      // The start of a document is often a valid document, so a file must first hold still.
      boolean settled = first || !source.isFile() || Arrays.equals(bytes, before);
      return settled ? judge(bytes) : null;
    } catch (BadConfiguration unreadable) {
      failuresInARow = unreadable.callsForPause ? failuresInARow + 1 : 0;
      if (!closed) {
        report(unreadable.getMessage());
      }
      return null;
    }
  }

  /**
   * Until the next poll. It doubles while a server is down, and a fleet does not come back as one.
   */
  public long pauseMillis(long usual, Random jitter) {
    long pause = Math.min(MAX_PAUSE_MILLIS, usual << Math.min(failuresInARow, 16));
    return pause <= usual ? usual : Math.max(usual, pause - jitter.nextInt((int) pause / 4));
  }

  private @Nullable Configuration judge(byte[] bytes) {
    Configuration fresh = null;
    if (!Arrays.equals(bytes, lastJudged)) {
      try {
        fresh = Arrays.equals(bytes, inForce) ? null : Configuration.parse(bytes, environment);
        inForce = bytes;
        verdict = null;
      } catch (BadConfiguration bad) {
        verdict = bad.getMessage();
      }
      lastJudged = bytes;
    }
    if (fresh != null || (verdict == null && problem != null)) {
      Log.info("read the configuration " + source);
    }
    report(verdict);
    return fresh;
  }

  private void report(@Nullable String cause) {
    String sentence =
        cause == null
            ? null
            : "The configuration "
                + source
                + " is not used: "
                + cause
                + (inForce == null ? ". None is in force." : ". The last good one stays in force.");
    if (sentence != null && !sentence.equals(problem)) {
      Log.warn(sentence);
    }
    problem = sentence;
  }

  /** Why the source's present content is not in force, or null if it is. */
  public @Nullable String problem() {
    return problem;
  }

  /** Ends a read that is under way, without a complaint about it. */
  public void close() {
    closed = true;
    source.close();
  }
}
