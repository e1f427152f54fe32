package io.poolscope.cli;

import java.util.Arrays;
import java.util.List;

/**
 * A java command, parted into the JVM's flags and the program. The program's arguments are dropped.
 */
final class JavaCommandLine {
  private static final List<String> FLAGS_WITH_A_VALUE =
      Arrays.asList(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--patch-module",
          "--enable-native-access",
          "--source");

  final List<String> flags;

  /** The main class, or the file name of the jar; that of the launcher if neither shows. */
  final String program;

  JavaCommandLine(List<String> words) {
    int next = Math.min(1, words.size());
    while (next < words.size()
        && (words.get(next).startsWith("-") || words.get(next).startsWith("@"))) {
      next += FLAGS_WITH_A_VALUE.contains(words.get(next)) ? 2 : 1;
    }
    flags = words.subList(0, Math.min(next, words.size()));
    String main = next < words.size() ? words.get(next) : words.isEmpty() ? "" : words.get(0);
    program = main.substring(main.lastIndexOf('/') + 1);
  }
}
