package io.poolscope.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The first argument of a command that talks to an agent. Add it with picocli's Mixin. */
class Target {
  @Parameters(
      index = "0",
      paramLabel = "<target>",
      description =
          "A pid, an agent's URL, or a JVM's main class or jar; for some commands, a file.")
  String name = "";

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      description = "For a URL; POOLSCOPE_TOKEN keeps it off the command line.")
  @Nullable String token;

  /** The file or folder, or null if the target is a pid, a URL or a jar, or does not exist. */
  final @Nullable Path saved() {
    return saved(name);
  }

  static @Nullable Path saved(String target) {
    File file = new File(target);
    return !AgentAddress.isPidOrUrl(target) && !target.endsWith(".jar") && file.exists()
        ? file.toPath()
        : null;
  }

  final AgentClient connect() throws IOException {
    return one(false).connect();
  }

  final AgentClient connectToChange() throws IOException {
    return one(true).connect();
  }

  final AgentAddress one(boolean toChange) throws IOException {
    if (name.contains(",") && saved() == null) {
      throw CommandRefused.wrongUsage(
          "This command takes one target. doctor, stats, resize and changes take several.");
    }
    return new AgentAddress(resolve(name, toChange, false).get(0), token);
  }

  /** The pids or the URL that one target stands for. */
  final List<String> resolve(String target, boolean toChange, boolean all) throws IOException {
    if (AgentAddress.isPidOrUrl(target)) {
      return Collections.singletonList(target);
    }
    if (target.isEmpty() || saved(target) != null) {
      throw AgentAddress.unknown(target, "");
    }
    String wanted = target.endsWith(".jar") ? new File(target).getName() : target;
    Map<Long, String> programs = LocalPrograms.byPid();
    programs.values().removeIf(program -> !program.contains(wanted));
    if (programs.isEmpty()) {
      throw AgentAddress.unknown(
          target,
          (new File(target).exists() ? "" : ", and there is no such file")
              + ", nor a JVM here of that name");
    }
    if (toChange && !programs.containsValue(wanted)) {
      throw CommandRefused.wrongUsage(
          "A change needs a JVM's whole name, and \""
              + target
              + "\" is a part of: "
              + listed(programs)
              + ".");
    }
    programs.values().removeIf(program -> toChange && !program.equals(wanted));
    if (programs.size() > 1 && !all) {
      throw CommandRefused.wrongUsage(
          "\""
              + target
              + "\" matches "
              + programs.size()
              + " JVMs: "
              + listed(programs)
              + ". "
              + remedyForSeveral());
    }
    return programs.keySet().stream().map(String::valueOf).collect(toList());
  }

  String remedyForSeveral() {
    return "Give one pid.";
  }

  private static String listed(Map<Long, String> programs) {
    return programs.entrySet().stream()
        .map(jvm -> jvm.getKey() + " " + jvm.getValue())
        .collect(joining(", "));
  }
}
