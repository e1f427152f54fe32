package io.poolscope.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/**
 * Reads a small text file through a stream. Files.readAllLines opens a channel, and the first one
 * makes the JDK read java.net.preferIPv4Stack, which the application may have yet to set.
 */
public final class Lines {
  private Lines() {}

  /** Throws NoSuchFileException for a missing file, and for nothing else. */
  public static List<String> of(Path file) throws IOException {
    // A stream has one exception for a missing file, a forbidden one and a lack of descriptors.
    Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(new FileInputStream(file.toFile()), UTF_8))) {
      return text.lines().collect(toList());
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }
}
