package io.poolscope.cli;

import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What must hold before an attach. The JDK opens one by sending SIGQUIT, which ends any process
 * that does not catch it, and makes a JVM that will not attach print a thread dump on its stdout.
 */
final class AttachChecks {
  static final String USE_THE_FLAG = "start it with -javaagent:poolscope.jar";
  private static final int STARTUP_POLLS = 40;

  private AttachChecks() {}

  static void requireSafe(LocalProcess process) throws IOException, InterruptedException {
    long pid = process.pid();
    if (!(process instanceof LinuxProcess)) {
      if (!AttachApi.listJvms().containsKey(pid)) {
        throw new CommandRefused(
            "Process "
                + pid
                + " is no JVM of this user that can be attached to. If it is a JVM, "
                + USE_THE_FLAG
                + ".");
      }
      return;
    }
    LinuxProcess target = afterStartup((LinuxProcess) process);
    requireOwnJvm(target);
    if (target.isStopped()) {
      throw new CommandRefused("JVM " + pid + " is stopped. Resume it first: kill -CONT " + pid);
    }
    if (LinuxProcess.self().isJava8() && !sharesTemporaryFiles(target)) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " has its own /tmp or pids, as in a container, where Java 8 cannot find it. Run the command with JDK 11 or later.");
    }
    List<String> flags = flags(target);
    if (isSet(flags, "-XX:+DisableAttachMechanism", "-XX:-DisableAttachMechanism")) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " runs with -XX:+DisableAttachMechanism. Restart it without that flag, or "
              + USE_THE_FLAG
              + ".");
    }
    if (isSet(flags, "-XX:-EnableDynamicAgentLoading", "-XX:+EnableDynamicAgentLoading")) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " runs with -XX:-EnableDynamicAgentLoading. Restart it with -XX:+EnableDynamicAgentLoading, or "
              + USE_THE_FLAG
              + ".");
    }
    if (!target.catchesQuitSignal() && !listensAlready(target)) {
      throw new CommandRefused(
          "JVM "
              + pid
              + " does not catch SIGQUIT (is it running with -Xrs?), so the signal that opens an attach would end it."
              + " Restart it without -Xrs, or "
              + USE_THE_FLAG
              + ".");
    }
  }

  /** Refuses a process of another user, and one that is no JVM. */
  static void requireOwnJvm(LinuxProcess target) throws IOException {
    int uid = LinuxProcess.self().uid();
    try {
      if (uid != 0 && uid != target.uid()) {
        throw new CommandRefused(
            "Process "
                + target.pid()
                + " belongs to another user. "
                + asItsUser(target)
                + ", or as root.");
      }
      if (!target.isJvm()) {
        throw new CommandRefused(
            "Process "
                + target.pid()
                + " ("
                + target.name()
                + ") is no JVM, and was left alone. The list command shows the JVMs here.");
      }
    } catch (AccessDeniedException hidden) {
      throw new CommandRefused(
          "This user may not look into process "
              + target.pid()
              + ", so it was left alone. "
              + asItsUser(target)
              + " and group, or as root with CAP_SYS_PTRACE.");
    }
  }

  static String asItsUser(LinuxProcess target) {
    return "Run the command as its user (sudo -u '#" + target.uid() + "')";
  }

  /** A JVM that was started a moment ago has yet to load its library and catch signals. */
  private static LinuxProcess afterStartup(LinuxProcess first)
      throws IOException, InterruptedException {
    LinuxProcess target = first;
    for (int poll = 0; poll < STARTUP_POLLS; poll++) {
      if (!target.name().equals("java") || target.catchesQuitSignal() || listensAlready(target)) {
        break;
      }
      Thread.sleep(50);
      target = LinuxProcess.of(target.pid());
    }
    return target;
  }

  /** With its socket open, as under -Xrs, no signal is sent. JDKs differ in where they look. */
  private static boolean listensAlready(LinuxProcess target) {
    return (sharesTemporaryFiles(target) || !AttachApi.isInRuntime())
        && Files.exists(target.sharedTemporaryFolder().resolve(".java_pid" + target.innerPid()));
  }

  private static boolean sharesTemporaryFiles(LinuxProcess target) {
    Path there = Paths.get("/proc/" + target.pid() + "/root/tmp");
    try {
      return target.pid() == target.innerPid() && Files.isSameFile(Paths.get("/tmp"), there);
    } catch (IOException absent) {
      return false;
    }
  }

  /** The JVM's flags in the order in which it reads them. */
  private static List<String> flags(LinuxProcess target) throws IOException {
    List<String> environment = target.environment();
    List<String> flags = new ArrayList<>(words(environment, "JAVA_TOOL_OPTIONS="));
    flags.addAll(words(environment, "JDK_JAVA_OPTIONS="));
    flags.addAll(new JavaCommandLine(target.commandLine()).flags);
    flags.addAll(words(environment, "_JAVA_OPTIONS="));
    return flags;
  }

  private static List<String> words(List<String> environment, String prefix) {
    List<String> words = new ArrayList<>();
    for (String variable : environment) {
      if (variable.startsWith(prefix)) {
        words.addAll(Arrays.asList(variable.substring(prefix.length()).split("\\s+", 0)));
      }
    }
    return words;
  }

  private static boolean isSet(List<String> flags, String flag, String opposite) {
    return flags.lastIndexOf(flag) > flags.lastIndexOf(opposite);
  }
}
