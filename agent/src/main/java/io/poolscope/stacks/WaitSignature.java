package io.poolscope.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.model.Activity.Mark;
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
  final @Nullable Mark mark;
  final boolean awaitsWork;
  final boolean isBetweenTasks;

  /** It only adds its mark, from any frame. */
  final boolean isAnywhere;

  private final String when;
  private final List<String> fragments;

  private WaitSignature(String row) {
    String[] cells = row.split(" *\\| *", -1);
    library = cells[0].isEmpty() ? null : cells[0];
    when = cells[1];
    isBetweenTasks = when.equals("idle");
    isAnywhere = when.equals("deep");
    String[] causeAndTag = ((isAnywhere ? " " : "") + cells[2] + " ").split(" ", -1);
    cause =
        causeAndTag[0].isEmpty()
            ? null
            : Cause.valueOf(causeAndTag[0].replace('-', '_').toUpperCase(Locale.ROOT));
    awaitsWork = causeAndTag[1].equals("loop");
    mark = markOf(causeAndTag[1]);
    fragments = Arrays.asList(cells[3].split(" ", -1));
  }

  private static @Nullable Mark markOf(String tag) {
    switch (tag) {
      case "future":
        return Mark.AWAITS_FUTURE;
      case "room":
        return Mark.AWAITS_ROOM;
      case "no-owner":
        return Mark.NO_OWNER;
      case "transaction":
        return Mark.IN_TRANSACTION;
      case "timeout":
        return Mark.TIMEOUT;
      case "own-loop":
        return Mark.OWN_LOOP;
      default:
        return null;
    }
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
