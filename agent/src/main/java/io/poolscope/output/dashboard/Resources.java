package io.poolscope.output.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The page's files in the jar. */
final class Resources {
  private Resources() {}

  /** With the line ends that a browser hashes, whatever those of the checkout were. */
  static String text(String name) {
    InputStream in = Objects.requireNonNull(Resources.class.getResourceAsStream(name), name);
    try (BufferedReader text = new BufferedReader(new InputStreamReader(in, UTF_8))) {
      return text.lines().collect(joining("\n", "", "\n"));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
