package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import io.poolscope.local.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Loads the agent into a JVM by way of a folder among that JVM's temporary files, which holds a
 * copy of the jar, the options, and the agent's reply. So it does not matter whether the JVM can
 * read the jar where it is, and the reply decides on success: between JDK versions the attach API
 * reports failures that are none. The folder stays this user's, so the target cannot swap what is
 * in it.
 */
final class AttachHandshake {
  private static final int LIMIT_SECONDS = 90;
  private static final int MAX_REPLY_BYTES = 4096;
  private static final String NO_REPLY = "it loaded the jar, but the agent gave no reply";
  private static final String JAR = "poolscope.jar";
  private static final String OPTIONS = "options";
  private static final String REPLY = "reply";
  private static final List<String> FILES = Arrays.asList(JAR, OPTIONS, REPLY);

  private final List<Path> folders = new ArrayList<>();
  private final Consumer<String> warnings;

  private AttachHandshake(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  static void load(LocalProcess target, String agentString, Consumer<String> warnings)
      throws IOException, InterruptedException {
    AttachApi.requireAnyWay();
    if (target instanceof LinuxProcess && ((LinuxProcess) target).lacksInstrumentModule()) {
      throw new NoRoom(
          "JVM "
              + target.pid()
              + " runs on a runtime without the module java.instrument, and so can load no agent. Nothing was loaded. Add that module, and java.management, to its jlink command.");
    }
    AttachHandshake handshake = new AttachHandshake(warnings);
    try {
      handshake.run(target, agentString);
    } finally {
      handshake.removeFolders();
    }
  }

  /** In place of an attach, for a JVM that has just refused one as it cannot hold the agent. */
  static OwnDumps takeDumps(LocalProcess target, Duration watch)
      throws IOException, InterruptedException {

    if (!(target instanceof LinuxProcess && AsJvmUser.isNeeded((LinuxProcess) target))) {
      try (DiagnosticCommands jvm = DiagnosticCommands.of(target.pid())) {
        return new OwnDumps(target, () -> jvm.open(OwnDumps.COMMAND), watch);
      }
    }
    AttachHandshake handshake = new AttachHandshake(warning -> {});
    try {
      Path copy = handshake.prepare(LocalProcess.self(), target, "").resolve(JAR);
      return new OwnDumps(
          target,
          () -> AsJvmUser.start((LinuxProcess) target, copy, OwnDumps.class).getInputStream(),
          watch);
    } finally {
      handshake.removeFolders();
    }
  }

  /** Now, not at exit: the way to a container's files goes when its JVM ends. */
  private void removeFolders() {
    for (Path folder : folders) {
      for (String name : FILES) {
        boolean unused = folder.resolve(name).toFile().delete();
      }
      boolean unused = folder.toFile().delete();
    }
  }

  private void run(LocalProcess target, String agentString)
      throws IOException, InterruptedException {
    Path folder = prepare(target, target, agentString);
    String trouble = call(loader(target, folder));
    String reply = reply(folder);
    if (reply.isEmpty()) {
      throw new CommandRefused(
          "Could not attach to JVM "
              + target.pid()
              + ": "
              + trouble
              + ". "
              + remedy(target, trouble));
    }
    if (!reply.equals("ok")) {
      throw new CommandRefused(
          "JVM " + target.pid() + " loaded the agent, which then failed: " + reply);
    }
  }

  /** Fills a folder among the temporary files of one process, for the user of the target. */
  private Path prepare(LocalProcess place, LocalProcess target, String agentString)
      throws IOException {
    Path folder = newFolder(place);
    folders.add(folder);
    // For Ctrl-C. Registered first, the folder is deleted last.
    folder.toFile().deleteOnExit();
    FILES.forEach(name -> folder.resolve(name).toFile().deleteOnExit());
    Path jar = ownJar();
    PrivateFiles.write(folder.resolve(JAR), out -> Files.copy(jar, out));
    PrivateFiles.write(folder.resolve(OPTIONS), out -> out.write(agentString.getBytes(UTF_8)));
    PrivateFiles.write(folder.resolve(REPLY), out -> {});
    for (String name : FILES) {
      target.handOver(folder.resolve(name));
    }
    PrivateFiles.allowPassage(folder);
    return folder;
  }

  private Callable<Boolean> loader(LocalProcess target, Path folder) throws IOException {
    String jar = target.innerPath(folder.resolve(JAR));
    String argument = "@" + target.innerPath(folder);
    if (target instanceof LinuxProcess && AsJvmUser.isNeeded((LinuxProcess) target)) {
      // A class path cannot lead through /proc/<pid>/root, so the child gets a copy on this side.
      Path copy = prepare(LocalProcess.self(), target, "").resolve(JAR);
      return () -> {
        AsJvmUser.loadAgent((LinuxProcess) target, copy, jar, argument, warnings);
        return true;
      };
    }
    return () -> {
      AttachApi.loadAgent(target.pid(), jar, argument, warnings);
      return true;
    };
  }

  private static Path newFolder(LocalProcess target) {
    String cause = "it has none";
    for (Path parent : target.temporaryFolders()) {
      try {
        return PrivateFiles.newFolder(parent, "poolscope-attach-");
      } catch (IOException unwritable) {
        cause = unwritable.toString();
      }
    }
    throw new CommandRefused(
        "Cannot write to the folder for temporary files of JVM "
            + target.pid()
            + " ("
            + cause
            + "). Give it a writable /tmp, or "
            + AttachChecks.USE_THE_FLAG
            + ".");
  }

  private static Path ownJar() throws IOException {
    try {
      return Paths.get(
          AttachHandshake.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException unnamed) {
      throw new IOException("Cannot tell where this jar is", unnamed);
    }
  }

  /** Returns what to say if no reply has come. The attach API can wait for ever. */
  private static String call(Callable<Boolean> loader) throws InterruptedException {
    FutureTask<Boolean> call = new FutureTask<>(loader);
    Thread thread = new Thread(call, "attach");
    thread.setDaemon(true);
    thread.start();
    try {
      call.get(LIMIT_SECONDS, SECONDS);
      return NO_REPLY;
    } catch (TimeoutException slow) {
      return "no answer in " + LIMIT_SECONDS + " s";
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof CommandRefused) {
        throw (CommandRefused) failure.getCause();
      }
      // A newer JDK throws Java 8's answer for success.
      String reason = AttachApi.reason(failure);
      return reason.equals("0") ? NO_REPLY : reason;
    }
  }

  private static String reply(Path folder) throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve(REPLY))) {
      byte[] bytes = new byte[MAX_REPLY_BYTES];
      return new String(bytes, 0, Math.max(0, in.read(bytes)), UTF_8);
    }
  }

  private static String remedy(LocalProcess target, String trouble) throws IOException {
    String otherwise = ", or " + AttachChecks.USE_THE_FLAG + ".";
    if (trouble.equals(NO_REPLY)) {
      return "Its stderr says why. Under a SecurityManager, grant the jar AllPermission and "
          + AttachChecks.USE_THE_FLAG
          + ".";
    }
    if (trouble.contains("EnableDynamicAgentLoading")) {
      return "Restart it with -XX:+EnableDynamicAgentLoading" + otherwise;
    }
    if (target instanceof LinuxProcess) {
      LinuxProcess linux = (LinuxProcess) target;
      LinuxProcess self = LinuxProcess.self();
      if (!linux.namespace("mnt").equals(self.namespace("mnt"))) {
        return "Copy the jar into the container and run the command there.";
      }
      if (linux.uid() != self.uid()) {
        return AttachChecks.asItsUser(linux) + otherwise;
      }
    }
    return "Check that it is not paused, allows attaching and has the java.instrument module"
        + otherwise;
  }
}
