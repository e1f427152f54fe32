package io.poolscope.config;

import java.util.Locale;

/** Finds what a mistyped name stands for. */
final class ClosestName {
  private ClosestName() {}

  static Option nearest(String name) {
    Option nearest = Option.APP;
    for (Option option : Option.values()) {
      if (distance(name, option) < distance(name, nearest)) {
        nearest = option;
      }
    }
    return nearest;
  }

  /** Whether the name is close enough to be a slip rather than something else altogether. */
  static boolean resembles(String name, Option option) {
    return distance(name, option) <= Math.max(1, name.length() / 4);
  }

  /** Letters to insert, delete, replace or swap with their neighbour. */
  private static int distance(String name, Option option) {
    return distance(name.toLowerCase(Locale.ROOT).replace('_', '-').replace('.', '-'), option.key);
  }

  static int distance(String from, String to) {
    int[][] edits = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replaced = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[from.length()][to.length()];
  }
}
