package io.poolscope.runtime;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.LocalProcess;
import io.poolscope.local.PrivateFiles;
import io.poolscope.model.AgentInfo;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What this agent and its JVM are called, and the agent's own token. */
final class AgentIdentity {
  private static final int TOKEN_BYTES = 24;

  private final String app;
  private final String mode;
  private volatile long pid;
  private @Nullable String token;

  AgentIdentity(Options options, String mode) {
    this.mode = mode;
    String given = options.get(Option.APP);
    app =
        given != null
            ? given
            : program(
                System.getProperty("sun.java.command", ""),
                System.getProperty("java.class.path", ""));
  }

  /** The main class or the jar's name, and none of the arguments, which can hold secrets. */
  static String program(String command, String classPath) {
    // Under -jar the class path is the jar, which shows where a name with spaces ends.
    boolean isJar = !classPath.isEmpty() && (command + " ").startsWith(classPath + " ");
    String main = isJar ? classPath : command.split(" ", 2)[0];
    return main.isEmpty() ? "java" : new File(main).getName();
  }

  synchronized String token() {
    if (token == null) {
      token = PrivateFiles.randomHex(TOKEN_BYTES);
    }
    return token;
  }

  AgentInfo describe(long hookErrors, List<String> degraded, List<String> unmatched) {
    String version = String.valueOf(AgentIdentity.class.getPackage().getImplementationVersion());
    return new AgentInfo(
        app,
        version,
        pid(),
        System.getProperty("java.version"),
        mode,
        hookErrors,
        degraded,
        unmatched);
  }

  private long pid() {
    try {
      if (pid == 0) {
        pid = LocalProcess.self().innerPid();
      }
      return pid;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
