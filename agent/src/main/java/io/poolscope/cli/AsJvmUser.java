package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.poolscope.local.LinuxProcess;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Calls the attach API from a child process that has the JVM's user and group. Java 8, at either
 * end, accepts no other, not even root; and a JVM that refuses prints thread dumps on its stdout.
 */
final class AsJvmUser {
  /** The exit status of a child whose output is a complete {@link CommandRefused}. */
  private static final int REFUSAL = 4;

  private static final int NO_ROOM = 5;

  private AsJvmUser() {}

  static boolean isNeeded(LinuxProcess target) throws IOException {
    LinuxProcess self = LinuxProcess.self();
    return (target.uid() != self.uid() || target.gid() != self.gid())
        && (target.isJava8() || self.isJava8());
  }

  /**
   * The first jar is a copy that the JVM's user can read here; the second is as the JVM sees it.
   */
  static void loadAgent(
      LinuxProcess target, Path jar, String innerJar, String argument, Consumer<String> warnings)
      throws IOException, InterruptedException {
    Process child = start(target, jar, AsJvmUser.class, innerJar, argument);
    try (BufferedReader output =
        new BufferedReader(new InputStreamReader(child.getInputStream(), UTF_8))) {
      String said = output.lines().limit(3).collect(joining(" "));
      int status = child.waitFor();
      if (status == REFUSAL || status == NO_ROOM) {
        throw status == NO_ROOM ? new NoRoom(said) : new CommandRefused(said);
      } else if (status != 0) {
        throw new IOException(said);
      } else if (!said.isEmpty()) {
        warnings.accept(said);
      }
    }
  }

  /**
   * Runs the class with the target's pid and these arguments. The child's stderr comes with its
   * stdout.
   */
  static Process start(LinuxProcess target, Path jar, Class<?> main, String... arguments)
      throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            "setpriv",
            "--reuid=" + target.uid(),
            "--regid=" + target.gid(),
            "--clear-groups",
            Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:-UsePerfData",
            "-cp",
            jar.toString(),
            main.getName(),
            Long.toString(target.pid()));
    Collections.addAll(command.command(), arguments);
    if (AttachApi.isInRuntime() && !LinuxProcess.self().isJava8()) {
      // The manifest's export holds only for -jar.
      List<String> words = command.command();
      words.add(words.indexOf("-cp"), "--add-exports=jdk.attach/sun.tools.attach=ALL-UNNAMED");
    }
    // That user can read the child's environment.
    command.environment().clear();
    Process child = command.directory(new File("/")).redirectErrorStream(true).start();
    Runtime.getRuntime().addShutdownHook(new Thread(child::destroy));
    return child;
  }

  public static void main(String[] arguments) throws InterruptedException {
    try {
      AttachApi.loadAgent(
          Long.parseLong(arguments[0]), arguments[1], arguments[2], System.err::println);
    } catch (CommandRefused refusal) {
      System.err.println(refusal.getMessage());
      System.exit(refusal instanceof NoRoom ? NO_ROOM : REFUSAL);
    } catch (IOException | RuntimeException failure) {
      System.err.println(AttachApi.reason(failure));
      System.exit(Tool.REFUSED);
    }
  }
}
