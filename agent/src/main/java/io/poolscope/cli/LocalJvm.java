package io.poolscope.cli;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.AgentFile;
import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A process that a command was given by pid, and the agent in it. */
final class LocalJvm {
  private static final int DETACH_LIMIT_SECONDS = 30;
  private static final int DUMPS_LIMIT_SECONDS = 90;

  private final LocalProcess process;
  private final long pid;

  private LocalJvm(LocalProcess process) {
    this.process = process;
    this.pid = process.pid();
  }

  static LocalJvm of(long pid) throws IOException {
    if (pid <= 0) {
      throw CommandRefused.wrongUsage(pid + " is no pid. The list command shows the JVMs here.");
    }
    try {
      return new LocalJvm(LocalProcess.of(pid));
    } catch (NoSuchFileException absent) {
      throw new CommandRefused(
          "There is no process " + pid + ". The list command shows the JVMs here.");
    }
  }

  boolean hasAgent() {
    return AgentFile.find(process) != null;
  }

  /** The running agent's file. */
  AgentFile agent() throws IOException {
    AgentFile file = AgentFile.find(process);
    if (file != null) {
      return file;
    }
    if (process instanceof LinuxProcess) {
      AttachChecks.requireOwnJvm((LinuxProcess) process);
    }
    throw new CommandRefused(
        "JVM "
            + pid
            + " has no Poolscope agent. Add it with: java -jar poolscope.jar attach "
            + pid);
  }

  /** Starts the agent unless it runs already, in which case the options must be those it has. */
  AgentFile attach(String agentString, Consumer<String> warnings)
      throws IOException, InterruptedException {
    Options asked = Options.parse(agentString);
    if (!asked.problems().isEmpty()) {
      throw CommandRefused.wrongUsage(String.join("\n", asked.problems()));
    }
    if (!hasAgent()) {
      AttachChecks.requireSafe(process);
      AttachHandshake.load(process, agentString, warnings);
    }
    AgentFile file = agent();
    for (Option option : Option.values()) {
      String running = file.option(option.key);
      if (asked.isGiven(option) && !Objects.equals(asked.get(option), running)) {
        throw new CommandRefused(
            "The agent in JVM "
                + pid
                + " runs "
                + (running == null ? "without " + option.key : "with " + spell(option, running))
                + ", which differs from "
                + spell(option, asked.get(option))
                + ". To change options, detach and attach again.");
      }
    }
    return file;
  }

  /** After {@link #attach} has thrown {@link NoRoom}. A JVM that only collects may never answer. */
  OwnDumps takeDumps(Duration watch) throws InterruptedException {
    FutureTask<OwnDumps> call = new FutureTask<>(() -> AttachHandshake.takeDumps(process, watch));
    Thread thread = new Thread(call, "dumps");
    thread.setDaemon(true);
    thread.start();
    try {
      return call.get(watch.plusSeconds(DUMPS_LIMIT_SECONDS).toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException failure) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " gave no thread dumps ("
              + AttachApi.reason(failure)
              + "). kill -3 "
              + pid
              + " writes one to its stdout, and the doctor reads that file.");
    }
  }

  /** The configuration's URL can hold a credential. */
  private static String spell(Option option, @Nullable String value) {
    boolean isUrl = option == Option.CONFIG && String.valueOf(value).contains("://");
    return option.key + "=" + (isUrl ? "<a URL>" : value);
  }

  void detach() throws IOException, InterruptedException {
    AgentFile file = agent();
    file.requestDetach();
    if (!await(() -> !file.exists(), DETACH_LIMIT_SECONDS)) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " has not detached after "
              + DETACH_LIMIT_SECONDS
              + " s. It may be paused; the request stands, and takes effect when it runs again.");
    }
  }

  /** Uses the agent's own token unless another is given. */
  AgentClient client(@Nullable String token) throws IOException {
    AgentFile file = agent();
    String url = file.url();
    if (url == null) {
      throw new CommandRefused(
          "The agent in JVM "
              + pid
              + " serves no port (port="
              + file.option(Option.PORT.key)
              + "). Detach it, and attach again with port=0.");
    }
    // There the same address and port would be some other program's.
    if (isOnAnotherNetwork()) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " has a network of its own, as in a container, so "
              + url
              + " is out of reach from here. Run this command in the container, or put \"nsenter -t "
              + pid
              + " -n\" before it.");
    }
    return new AgentClient(URI.create(url), token == null ? file.token() : token);
  }

  private boolean isOnAnotherNetwork() throws IOException {
    if (!(process instanceof LinuxProcess)) {
      return false;
    }
    String network = ((LinuxProcess) process).namespace("net");
    return !network.isEmpty() && !network.equals(LinuxProcess.self().namespace("net"));
  }

  private static boolean await(BooleanSupplier condition, int seconds) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      Thread.sleep(50);
    }
    return true;
  }
}
