package io.poolscope.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.model.Cause;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One row of signatures.txt, which explains its columns. */
final class WaitSignature {
  final @Nullable String library;
  final @Nullable Cause cause;
  final boolean awaitsWork;
  final boolean isBetweenTasks;
  private final String when;
  private final List<String> fragments;

  private WaitSignature(String row) {
    String[] cells = row.split(" *\\| *", -1);
    library = cells[0].isEmpty() ? null : cells[0];
    when = cells[1];
    isBetweenTasks = when.equals("idle");
    awaitsWork = cells[2].endsWith(" loop");
    String causeId = cells[2].replace(" loop", "");
    cause =
        causeId.isEmpty()
            ? null
            : Cause.valueOf(causeId.replace('-', '_').toUpperCase(Locale.ROOT));
    fragments = Arrays.asList(cells[3].split(" ", -1));
  }

  static List<WaitSignature> table() {
    InputStream file =
        Objects.requireNonNull(WaitSignature.class.getResourceAsStream("signatures.txt"));
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(file, UTF_8))) {
      return reader
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .map(WaitSignature::new)
          .collect(Collectors.toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean names(String method) {
    return fragments.stream().anyMatch(method::contains);
  }

  boolean appliesWhen(boolean parked) {
    return when.equals("any") || when.equals(parked ? "parked" : "native");
  }
}
