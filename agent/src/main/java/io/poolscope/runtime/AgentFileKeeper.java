package io.poolscope.runtime;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.AgentFile;
import io.poolscope.local.LocalProcess;
import io.poolscope.log.Log;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link AgentFile} in place for as long as the agent runs. */
final class AgentFileKeeper {
  /** A tick notices a detach sooner. This is for when the collector has stopped. */
  private static final long DETACH_POLL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Options options;
  private final Supplier<String> token;
  private final Supplier<@Nullable String> url;
  private volatile @Nullable AgentFile file;
  private volatile @Nullable String problem;
  private volatile @Nullable Thread detacher;
  private volatile boolean detaching;
  private boolean opened;
  private boolean closed;
  private volatile boolean tidied;

  AgentFileKeeper(Options options, Supplier<String> token, Supplier<@Nullable String> url) {
    this.options = options;
    this.token = token;
    this.url = url;
  }

  /** False if the JVM has begun to exit. */
  synchronized boolean open() {
    opened = !closed;
    if (opened) {
      remove();
      publish();
    }
    return opened;
  }

  /** Writes the file again if it could not be written, or if a cleaner of /tmp has removed it. */
  void tick() {
    synchronized (this) {
      AgentFile current = file;
      if (!opened || closed) {
        return;
      }
      if (current == null || !exists(current)) {
        remove();
        publish();
      }
    }
    if (isDetachRequested()) {
      LockSupport.unpark(detacher);
    }
    if (!tidied) {
      tidied = true;
      try {
        AgentFile.removeStale(LocalProcess.self());
      } catch (IOException | RuntimeException failure) {
        Log.debug("Could not look for the files of ended JVMs", failure);
      }
    }
  }

  private static boolean exists(AgentFile current) {
    try {
      return current.exists();
    } catch (SecurityException denied) {
      return true;
    }
  }

  private void publish() {
    Map<String, String> values = new HashMap<>();
    for (Option option : Option.values()) {
      String value = options.get(option);
      if (value != null) {
        values.put(option.key, value);
      }
    }
    try {
      file = AgentFile.publish(LocalProcess.self(), url.get(), token.get(), values);
      problem = null;
    } catch (IOException | RuntimeException failure) {
      String sentence =
          "Commands cannot find this agent by its pid, because it cannot write its private file ("
              + failure
              + "). Make the folder for temporary files writable, or use the URL.";
      if (problem == null) {
        Log.warn(sentence);
        problem = sentence;
      }
    }
  }

  void requirePublished() throws IOException {
    if (file == null) {
      throw new IOException(problem == null ? "The JVM is exiting." : problem);
    }
  }

  /** Runs the upkeep every few seconds meanwhile. */
  void awaitDetachRequest(Runnable upkeep) {
    detacher = Thread.currentThread();
    while (!isDetachRequested()) {
      // The application may interrupt any thread, and parking would then spin.
      boolean unused = Thread.interrupted();
      LockSupport.parkNanos(DETACH_POLL_NANOS);
      upkeep.run();
    }
    detaching = true;
  }

  /** Whether the agent is ending while the JVM goes on. */
  boolean isDetaching() {
    return detaching;
  }

  private boolean isDetachRequested() {
    AgentFile current = file;
    try {
      return current != null && current.isDetachRequested();
    } catch (SecurityException | OutOfMemoryError notNow) {
      return false;
    }
  }

  List<String> degraded() {
    String sentence = problem;
    return sentence == null ? Collections.emptyList() : Collections.singletonList(sentence);
  }

  synchronized void close() {
    closed = true;
    remove();
  }

  private void remove() {
    AgentFile current = file;
    file = null;
    try {
      if (current != null) {
        current.remove();
      }
    } catch (IOException | SecurityException failure) {
      Log.warn("Could not remove the agent's private file", failure);
    }
  }
}
