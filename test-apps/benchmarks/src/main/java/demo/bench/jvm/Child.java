package demo.bench.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A JVM that this one started, and ends on {@link #close}. */
public final class Child implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int LINES_KEPT = 200;
  private static final String LISTENING = "[poolscope] listening on";

  private final Process process;

  // Both guarded by this.
  private final Deque<String> unread = new ArrayDeque<>();
  private boolean outputEnded;

  private Child(Process process) {
    this.process = process;
  }

  public static Child start(List<String> javaArguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(javaArguments);
    Child child = new Child(new ProcessBuilder(command).redirectErrorStream(true).start());
    Thread reader = new Thread(child::readOutput, "child-output");
    reader.setDaemon(true);
    reader.start();
    return child;
  }

  public long pid() {
    return process.pid();
  }

  /** Takes the first unread line that starts with the prefix, and returns the rest of it. */
  public synchronized String awaitLine(String prefix) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      for (Iterator<String> lines = unread.iterator(); lines.hasNext(); ) {
        String line = lines.next();
        // The agent's lines begin with their time and level.
        int at = prefix.equals(LISTENING) ? line.indexOf(prefix) : line.startsWith(prefix) ? 0 : -1;
        if (at >= 0) {
          lines.remove();
          return line.substring(at + prefix.length()).strip();
        }
      }
      long left = deadline - System.nanoTime();
      if (outputEnded || left <= 0) {
        throw failure("did not print \"" + prefix + "\"");
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  public Agent awaitAgent() throws InterruptedException {
    return new Agent(awaitLine(LISTENING));
  }

  /** Sends a one-word question to a host program, which answers with that word and a number. */
  public long ask(String question) throws IOException, InterruptedException {
    if (!process.isAlive()) {
      throw failure("has ended with status " + process.exitValue());
    }
    process.getOutputStream().write((question + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    return Long.parseLong(awaitLine(question + " "));
  }

  public void awaitSuccess() throws InterruptedException {
    if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
      throw failure("did not end with status 0");
    }
  }

  /** Reads the output to its end, and throws at any line but the agent's address. */
  public synchronized void requireNoComplaint() throws InterruptedException {
    while (!outputEnded) {
      wait();
    }
    if (!unread.stream().allMatch(line -> line.contains(LISTENING))) {
      throw failure("complained");
    }
  }

  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow(() -> failure("has no CPU time to read"));
  }

  @Override
  public void close() {
    // A plain signal first, so that the agent removes its files.
    process.destroy();
    process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
    process.destroyForcibly();
  }

  private void readOutput() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        add(line);
      }
    } catch (IOException e) {
      add("(output unreadable: " + e.getMessage() + ")");
    }
    synchronized (this) {
      outputEnded = true;
      notifyAll();
    }
  }

  private synchronized void add(String line) {
    if (unread.size() == LINES_KEPT) {
      unread.removeFirst();
    }
    unread.addLast(line);
    notifyAll();
  }

  private synchronized IllegalStateException failure(String what) {
    return new IllegalStateException(
        "JVM " + pid() + " " + what + ". Its output:\n" + String.join("\n", unread));
  }
}
