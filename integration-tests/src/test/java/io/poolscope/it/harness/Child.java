package io.poolscope.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Owns one process. At its deadline the process is killed, which ends every wait for it. */
public final class Child implements AutoCloseable {
  /** How long anything may take that should take a second or two, on a busy machine. */
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  private final List<String> command;
  private final Process process;
  private final PrintStream stdin;
  private final Output stdout;
  private final Output stderr;
  private volatile boolean overdue;

  Child(List<String> command, Map<String, String> environment, Path folder, Duration deadline) {
    this.command = command;
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("POOLSCOPE_.*|.*JAVA.*_OPTIONS"));
    builder.environment().putAll(environment);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    stdin = new PrintStream(process.getOutputStream(), true, UTF_8);
    stdout = new Output(process.getInputStream());
    stderr = new Output(process.getErrorStream());
    CompletableFuture.delayedExecutor(deadline.toMillis(), MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              overdue = process.isAlive();
              close();
            });
  }

  public long pid() {
    return process.pid();
  }

  boolean hasArgument(String part) {
    return command.stream().anyMatch(word -> word.contains(part));
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public void send(String line) {
    stdin.println(line);
  }

  /** Waits for a line that holds the pattern, which may have been written already. */
  public MatchResult awaitStdout(String regex) {
    return stdout.await(Pattern.compile(regex), Jvm.DEADLINE);
  }

  public MatchResult awaitStderr(String regex) {
    return stderr.await(Pattern.compile(regex), PATIENCE);
  }

  public String stdout() {
    return stdout.soFar();
  }

  public String stderr() {
    return stderr.soFar();
  }

  /** Sends SIGTERM. */
  public void terminate() {
    process.toHandle().destroy();
  }

  /** Closes stdin and waits for the process to end by itself. */
  public Exit awaitExit() {
    stdin.close();
    Exit exit = new Exit(process.onExit().join().exitValue(), stdout.awaitAll(), stderr.awaitAll());
    assertThat(overdue).as("killed at its deadline: %s", command).isFalse();
    return exit;
  }

  String transcript() {
    String state =
        overdue ? "killed at its deadline" : isAlive() ? "running" : "exit " + process.exitValue();
    return "%s (%s)%n--- stdout%n%s%n--- stderr%n%s"
        .formatted(String.join(" ", command), state, stdout.tail(), stderr.tail());
  }

  /** Kills the process and its descendants. */
  @Override
  public void close() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
      removeAttachSocket(process.toHandle());
      descendants.forEach(Child::removeAttachSocket);
    }
  }

  /** A killed JVM leaves it, and another user's JVM that gets the pid cannot replace it. */
  private static void removeAttachSocket(ProcessHandle killed) {
    boolean unused = Path.of("/tmp", ".java_pid" + killed.pid()).toFile().delete();
  }
}
