package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.SocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** HotSpot's attach protocol on Linux, for a runtime that has no jdk.attach. It needs Java 16. */
final class AttachSocket {
  private static final String ADDRESS = "java.net.UnixDomainSocketAddress";
  private static final int ARGUMENTS = 3;
  private static final int PATIENCE_MILLIS = 10_000;
  private static final int POLL_MILLIS = 50;

  private final Path socket;

  /** The signal would end any other process, so {@link AttachChecks} must have passed. */
  AttachSocket(long pid) throws IOException {
    LinuxProcess target = LinuxProcess.of(pid);
    socket = target.sharedTemporaryFolder().resolve(".java_pid" + target.innerPid());
    if (Files.notExists(socket)) {
      startListener(target);
    }
    if (!target.owns(socket)) {
      throw new IOException(socket + " belongs to another user than the JVM");
    }
  }

  static boolean isAvailable() {
    try {
      Class.forName(ADDRESS);
      return LocalProcess.hasProcFiles();
    } catch (ClassNotFoundException beforeJava16) {
      return false;
    }
  }

  /** On SIGQUIT the JVM looks for this file. Without it, it would print a thread dump. */
  private void startListener(LinuxProcess target) throws IOException {
    Path request = socket.resolveSibling(".attach_pid" + target.innerPid());
    try {
      Files.createFile(request);
    } catch (FileAlreadyExistsException ignored) {
      // Another command is attaching too.
    }
    try {
      QuitSignal.send(target.pid());
      for (int waited = 0; Files.notExists(socket); waited += POLL_MILLIS) {
        if (waited > PATIENCE_MILLIS) {
          throw new IOException(
              "it has not opened its attach socket in " + PATIENCE_MILLIS / 1000 + " s");
        }
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    } finally {
      Files.deleteIfExists(request);
    }
  }

  /** Whether the agent runs is for its own reply to say. */
  void loadAgent(String jar, String argument) throws IOException {
    try (InputStream answer = execute("load", "instrument", "false", jar + "=" + argument)) {
      String said = textOf(answer);
      if (!said.matches("(return code: )?0?")) {
        throw new IOException(said);
      }
    }
  }

  /** Returns what the command prints. Each takes a connection of its own. */
  InputStream execute(String command, String... arguments) throws IOException {
    StringBuilder request = new StringBuilder("1\0").append(command).append('\0');
    for (int i = 0; i < ARGUMENTS; i++) {
      request.append(i < arguments.length ? arguments[i] : "").append('\0');
    }
    SocketChannel channel = SocketChannel.open(address());
    try {
      Channels.newOutputStream(channel).write(request.toString().getBytes(UTF_8));
      InputStream answer = new BufferedInputStream(Channels.newInputStream(channel));
      if (answer.read() != '0' || answer.read() != '\n') {
        String said = textOf(answer).replaceFirst("^\\d+\\s*", "");
        throw new IOException(said.isEmpty() ? "it refused the request" : said);
      }
      return answer;
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  private SocketAddress address() throws IOException {
    try {
      return (SocketAddress)
          Class.forName(ADDRESS).getMethod("of", Path.class).invoke(null, socket);
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }

  private static String textOf(InputStream answer) {
    return new BufferedReader(new InputStreamReader(answer, UTF_8))
        .lines()
        .limit(5)
        .collect(Collectors.joining(" "))
        .trim();
  }
}
