package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.stream.Collectors;

/** What jcmd does. The JVM runs these commands in native code, so they take none of its heap. */
abstract class DiagnosticCommands implements Closeable {
  static DiagnosticCommands of(long pid) throws IOException {
    if (AttachApi.isInRuntime()) {
      return new JdkDiagnosticCommands(pid);
    }
    AttachSocket socket = new AttachSocket(pid);
    return new DiagnosticCommands() {
      @Override
      InputStream execute(String lines) throws IOException {
        return socket.execute("jcmd", lines);
      }

      @Override
      public void close() {}
    };
  }

  abstract InputStream execute(String lines) throws IOException;

  /**
   * Runs the commands back to back, and returns what they print: nothing if this JVM or that one
   * has no such commands.
   */
  final String run(String... commands) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(commands), UTF_8))) {
      return lines.lines().collect(Collectors.joining("\n"));
    }
  }

  final InputStream open(String... commands) throws IOException {
    try {
      return execute(String.join("\n", commands));
    } catch (IOException failure) {
      if (AttachApi.reason(failure).contains("Unknown diagnostic command")) {
        return new ByteArrayInputStream(new byte[0]);
      }
      throw failure;
    }
  }
}
