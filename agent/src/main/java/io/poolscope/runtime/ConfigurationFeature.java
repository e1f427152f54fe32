package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.config.Configuration;
import io.poolscope.config.ConfigurationPoller;
import io.poolscope.config.ConfigurationSource;
import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.config.ServerAccess;
import io.poolscope.config.TimeSpan;
import io.poolscope.log.Log;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The config option: polls the source on a thread of its own, and passes each good edit on. */
final class ConfigurationFeature implements Feature {
  private static final long FILE_POLL_MILLIS = 1000;
  private static final long FIRST_READ_SECONDS = 2;

  private final Options options;
  private final Consumer<Configuration> use;
  private final CountDownLatch polled = new CountDownLatch(1);
  private volatile @Nullable ConfigurationPoller poller;
  private volatile @Nullable String failure;
  private volatile boolean closed;
  private @Nullable ConfigurationSource source;
  private @Nullable Thread thread;

  /** Read, and not yet put in force. */
  private @Nullable Configuration pending;

  ConfigurationFeature(Options options, Consumer<Configuration> use) {
    this.options = options;
    this.use = use;
  }

  @Override
  public String name() {
    return "Watching the configuration";
  }

  /**
   * Also for a JVM that exits before its features start, whose report must honour the ignores. A
   * file is waited for, within a limit, and a server is not.
   */
  @Override
  public void start() {
    try {
      if (begin().isFile()) {
        boolean unused = polled.await(FIRST_READ_SECONDS, SECONDS);
      }
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized ConfigurationSource begin() {
    if (source == null) {
      ConfigurationSource from =
          ConfigurationSource.of(
              options.value(Option.CONFIG),
              new ServerAccess(
                  options.get(Option.CONFIG_HEADERS_FILE),
                  options.get(Option.CONFIG_CREDENTIALS_FILE),
                  !options.isOff(Option.PROXY)));
      source = from;
      thread = new AgentThreads("config").newThread(() -> follow(from));
      thread.start();
    }
    return source;
  }

  private void follow(ConfigurationSource from) {
    ConfigurationPoller following = new ConfigurationPoller(from, System.getenv());
    poller = following;
    long interval =
        from.isFile()
            ? FILE_POLL_MILLIS
            : Objects.requireNonNull(TimeSpan.parse(options.value(Option.CONFIG_INTERVAL)))
                .toMillis();
    AgentThreads.keepRunning(() -> poll(following, interval));
  }

  private void poll(ConfigurationPoller following, long interval) {
    Random jitter = new Random();
    while (!closed) {
      try {
        Configuration edited = following.poll();
        pending = edited != null ? edited : pending;
        if (pending != null && !closed) {
          use.accept(pending);
          pending = null;
        }
        failure = null;

      } catch (RuntimeException | LinkageError trouble) {
        if (failure == null) {
          Log.warn(name() + " failed", trouble);
        }
        failure = name() + " failed: " + trouble;
      }
      polled.countDown();
      pause(MILLISECONDS.toNanos(following.pauseMillis(interval, jitter)));
    }
  }

  private void pause(long nanos) {
    long end = System.nanoTime() + nanos;
    while (!closed && end - System.nanoTime() > 0) {
      // The application may interrupt any thread, and parking would then spin.
      boolean unused = Thread.interrupted();
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  @Override
  public List<String> degraded() {
    ConfigurationPoller current = poller;
    String sentence = failure != null || current == null ? failure : current.problem();
    return sentence == null ? Collections.emptyList() : Collections.singletonList(sentence);
  }

  @Override
  public synchronized void close() throws InterruptedException {
    closed = true;
    ConfigurationPoller current = poller;
    if (current != null) {
      current.close();
    }
    if (thread != null) {
      LockSupport.unpark(thread);
      thread.join(200);
    }
  }
}
