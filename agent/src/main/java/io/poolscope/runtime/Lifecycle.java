package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.Shortages;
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

  /**
   * The JDK reads some settings once, such as java.net.preferIPv4Stack, when the first socket is
   * made. So main gets a second to set them, and a little more.
   */
  private static final long HEAD_START_NANOS = MILLISECONDS.toNanos(1200);

  private static final long ROOM_LOOK_NANOS = MILLISECONDS.toNanos(250);
  private static final long READY_LIMIT_SECONDS = 30;

  private final Options options;
  private final String mode;
  private final Measurement measurement;
  private final Runnable onDetached;
  private final JvmExit exit;
  private final CountDownLatch ready = new CountDownLatch(1);
  private @Nullable Wiring wiring;

  private Lifecycle(Options options, String mode, Measurement measurement, Runnable onDetached) {
    this.options = options;
    this.mode = mode;
    this.measurement = measurement;
    this.onDetached = onDetached;
    exit =
        new JvmExit() {
          @Override
          void hooksAreRunning() {
            if (options.isGiven(Option.REPORT)) {
              wiring().reportUntilFinished();
            }
          }

          @Override
          void hooksHaveEnded() {
            wiring().agentFile.close();
            wiring().finish(measurement::finalSnapshot);
          }
        };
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
            Log.configure(
                Log.Level.valueOf(options.value(Option.LOG).toUpperCase(Locale.ROOT)),
                options.value(Option.LOG_FORMAT).equals("json"));
            for (String problem : options.problems()) {
              Log.warn(problem);
            }

            Measurement measurement =
                Measurement.start(
                    instrumentation,
                    options.isOff(Option.SAMPLING),
                    !options.isOff(Option.THREADLOCALS),
                    options.get(Option.APP_PACKAGES),
                    options.get(Option.CONFIG));
            try {
              return new Lifecycle(options, mode, measurement, onDetached).launch();
            } catch (RuntimeException | Error noThread) {
              measurement.close();
              throw noThread;
            }
          }
        });
  }

  private Lifecycle launch() {
    Thread launcher = mode.equals("premain") ? Thread.currentThread() : null;
    Thread thread =
        new AgentThreads("agent")
            .newThread(
                new Runnable() {
                  @Override
                  public void run() {
                    live(launcher);
                  }
                });
    exit.register();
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
    wiring().agentFile.requirePublished();
    return true;
  }

  private synchronized Wiring wiring() {
    if (wiring == null) {
      wiring = new Wiring(options, mode, measurement, exit.comesAfterHooks());
    }
    return wiring;
  }

  /** The launcher is null after an attach. */
  private void live(@Nullable Thread launcher) {
    if (launcher != null) {
      // What we load before the other agents have started is lost to those that weave at load.
      MainStart.await(launcher);
    }
    long startAt = System.nanoTime() + (launcher == null ? 0 : HEAD_START_NANOS);
    measurement.awaitWork(startAt);
    awaitRoom(launcher != null);
    WarmUp.lambdas();
    Wiring parts = wiring();
    Thread collector = new AgentThreads("collector").newThread(parts::collect);
    try {
      collector.start();
      OwnClasses.initialize(Measurement.class);
      AgentThreads.pause(startAt - System.nanoTime());
      awaitRoom(launcher != null);
      parts.start();
    } finally {
      ready.countDown();
    }
    AgentThreads.keepRunning(() -> parts.agentFile.awaitDetachRequest(parts::retryStart));
    detach(parts, collector);
  }

  /** An attach has judged the heap already, and better: by what a collection leaves free. */
  private void awaitRoom(boolean inHeapToo) {
    boolean told = false;
    while (true) {
      try {
        measurement.releaseTasks();
        String shortage =
            inHeapToo
                ? Shortages.shortage()
                : Shortages.hasDescriptors() ? null : "file descriptors";
        if (shortage == null) {
          return;
        }
        if (!told) {
          Log.warn("waiting to start: the JVM is short of " + shortage);
          told = true;
        }
      } catch (OutOfMemoryError ignored) {
        // That is an answer too.
      }
      AgentThreads.pause(ROOM_LOOK_NANOS);
    }
  }

  private void detach(Wiring parts, Thread collector) {
    parts.finish(measurement::snapshot);
    measurement.close();
    JvmExit.join(collector);
    exit.unregister();
    Log.info("detached");
    onDetached.run();
    // The command takes the file's removal as the sign that all else is done.
    parts.agentFile.close();
    ClassLoader loader = Lifecycle.class.getClassLoader();
    try {
      ((Closeable) loader).close();
    } catch (IOException failure) {
      Log.debug("Could not close the agent's jar", failure);
    }
  }
}
