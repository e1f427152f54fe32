package io.poolscope.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The lines that a child has written to one stream. */
final class Output {
  private static final int LINES_SHOWN = 60;

  private final List<String> lines = new ArrayList<>();
  private boolean ended;

  Output(InputStream stream) {
    Thread reader = new Thread(() -> read(stream), "child-output");
    reader.setDaemon(true);
    reader.start();
  }

  private void read(InputStream stream) {
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      reader.lines().forEach(this::add);
    } catch (IOException | UncheckedIOException e) {
      add("(the rest could not be read: " + e + ")");
    } finally {
      end();
    }
  }

  private synchronized void add(String line) {
    lines.add(line);
    notifyAll();
  }

  private synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Finds the first line that holds the pattern. */
  synchronized MatchResult await(Pattern pattern, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    for (int next = 0; ; next++) {
      while (next == lines.size() && !ended && deadline - System.nanoTime() > 0) {
        awaitChange();
      }
      if (next == lines.size()) {
        throw new AssertionError("The child wrote no line that matches " + pattern);
      }
      Matcher matcher = pattern.matcher(lines.get(next));
      if (matcher.find()) {
        return matcher.toMatchResult();
      }
    }
  }

  synchronized String awaitAll() {
    while (!ended) {
      awaitChange();
    }
    return soFar();
  }

  synchronized String soFar() {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  synchronized String tail() {
    return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
  }

  @SuppressWarnings("WaitNotInLoop") // Both callers loop.
  private void awaitChange() {
    try {
      wait(1000);
    } catch (InterruptedException e) {
      throw new AssertionError("Interrupted while waiting for a child", e);
    }
  }
}
