package io.poolscope.it.stress;

import java.util.List;
import java.util.Random;

/** Spoils valid input in a few places, the same way for the same seed. */
final class Mangler {
  private static final List<String> SPLINTERS =
      List.of(
          "\"",
          "{",
          "}",
          "[",
          "]",
          ":",
          ",",
          "=",
          "%",
          "%zz",
          "\\",
          "\r\n",
          "\n",
          " ",
          "-",
          "null",
          "1e999",
          "99999999999999999999",
          "&a",
          "*a",
          "${",
          "\u00ff",
          "\u0001",
          "[".repeat(2000));

  private final Random random;

  Mangler(long seed) {
    random = new Random(seed);
  }

  String mangle(String valid) {
    StringBuilder text = new StringBuilder(valid);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), at + random.nextInt(12));
      String splinter = SPLINTERS.get(random.nextInt(SPLINTERS.size()));
      switch (random.nextInt(7)) {
        case 0 -> text.setLength(at);
        case 1, 2 -> text.delete(at, end);
        case 3, 4 -> text.insert(at, splinter);
        default -> text.replace(at, end, splinter);
      }
    }
    return text.toString();
  }
}
