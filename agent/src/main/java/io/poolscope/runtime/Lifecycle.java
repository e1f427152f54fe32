package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.log.Log;
import java.io.Closeable;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * The agent from its start to a detach or the JVM's exit. The host's main waits for {@link #start},
 * so that path has no lambda and does no more than weave the hooks and start one thread.
 */
public final class Lifecycle implements Callable<Boolean> {

  private static final long EXIT_LIMIT_MILLIS = 10_000;
  private static final long READY_LIMIT_SECONDS = 30;

  private final Options options;
  private final String mode;
  private final Recording recording;
  private final Runnable onDetached;
  private final Thread exitHook;
  private final CountDownLatch ready = new CountDownLatch(1);
  private @Nullable Wiring wiring;

  private Lifecycle(Options options, String mode, Recording recording, Runnable onDetached) {
    this.options = options;
    this.mode = mode;
    this.recording = recording;
    this.onDetached = onDetached;
    exitHook =
        new AgentThreads("exit")
            .newThread(
                new Runnable() {
                  @Override
                  public void run() {
                    exit();
                  }
                });
  }

  /** Called by the launcher, which may be of an older version: the signature is fixed. */
  public static Callable<Boolean> start(
      @Nullable String agentString,
      String mode,
      Instrumentation instrumentation,
      Runnable onDetached) {
    return AccessController.doPrivileged(
        new PrivilegedAction<Lifecycle>() {
          @Override
          public Lifecycle run() {
            Options options = Options.parse(agentString, System.getProperties(), System.getenv());
            Log.setLevel(Log.Level.valueOf(options.value(Option.LOG).toUpperCase(Locale.ROOT)));
            for (String problem : options.problems()) {
              Log.warn(problem);
            }
            Recording recording =
                Recording.start(
                    instrumentation,
                    options.isOff(Option.SAMPLING),
                    !options.isOff(Option.THREADLOCALS));
            try {
              return new Lifecycle(options, mode, recording, onDetached).launch();
            } catch (RuntimeException | Error noThread) {
              recording.close();
              throw noThread;
            }
          }
        });
  }

  private Lifecycle launch() {
    Thread thread =
        new AgentThreads("agent")
            .newThread(
                new Runnable() {
                  @Override
                  public void run() {
                    live();
                  }
                });
    try {
      Runtime.getRuntime().addShutdownHook(exitHook);
    } catch (IllegalStateException ignored) {
      // A JVM that hangs in its shutdown is worth looking into all the same.
    }
    thread.start();
    return this;
  }

  /** Waits until commands can find the agent, and throws with the reason if they cannot. */
  @Override
  public Boolean call() throws InterruptedException, IOException {
    if (!ready.await(READY_LIMIT_SECONDS, SECONDS)) {
      throw new IOException(
          "The agent has not finished starting after " + READY_LIMIT_SECONDS + " s.");
    }
    wiring().presence.requirePublished();
    return true;
  }

  private synchronized Wiring wiring() {
    if (wiring == null) {
      wiring = new Wiring(options, mode, recording);
    }
    return wiring;
  }

  private void live() {
    Wiring parts = wiring();
    Thread collector = new AgentThreads("collector").newThread(parts::collect);
    try {
      collector.start();
      parts.start();
    } finally {
      ready.countDown();
    }
    parts.presence.awaitDetachRequest();
    detach(parts, collector);
  }

  private void detach(Wiring parts, Thread collector) {
    parts.finish(recording::snapshot);
    recording.close();
    join(collector);
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException ignored) {
      // The JVM has begun to exit.
    }
    Log.info("detached");
    onDetached.run();
    // The command takes the file's removal as the sign that all else is done.
    parts.presence.close();
    ClassLoader loader = Lifecycle.class.getClassLoader();
    try {
      ((Closeable) loader).close();
    } catch (IOException failure) {
      Log.debug("Could not close the agent's jar", failure);
    }
  }

  // On a thread of its own, so that a blocked stderr or disk cannot keep the JVM from ending.
  private void exit() {
    Thread last =
        new AgentThreads("exit")
            .newThread(
                new Runnable() {
                  @Override
                  public void run() {
                    wiring().presence.close();
                    wiring().finish(recording::finalSnapshot);
                  }
                });
    last.start();
    join(last);
  }

  private static void join(Thread thread) {
    try {
      thread.join(EXIT_LIMIT_MILLIS);
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
  }
}
