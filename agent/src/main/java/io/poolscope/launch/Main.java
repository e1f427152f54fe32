package io.poolscope.launch;

import io.poolscope.cli.Tool;

/** The command line's way in. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(Tool.run(arguments, System.out, System.err));
  }
}
