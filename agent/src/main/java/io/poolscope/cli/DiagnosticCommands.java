package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;

/** What jcmd does. The JVM runs these commands in native code, so they take none of its heap. */
final class DiagnosticCommands implements Closeable {
  private final Class<?> api;
  private final Object machine;

  DiagnosticCommands(long pid) throws IOException {
    api = AttachApi.require().getVirtualMachineType();
    try {
      machine = api.getMethod("attach", String.class).invoke(null, Long.toString(pid));
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }

  /**
   * Runs the commands back to back, and returns what they print: nothing if this JVM or that one
   * has no such commands.
   */
  String run(String... commands) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(commands), UTF_8))) {
      return lines.lines().collect(joining("\n"));
    }
  }

  InputStream open(String... commands) throws IOException {
    try {
      // The jar's manifest exports this package.
      InputStream output =
          (InputStream)
              Class.forName("sun.tools.attach.HotSpotVirtualMachine", true, api.getClassLoader())
                  .getMethod("executeJCmd", String.class)
                  .invoke(machine, String.join("\n", commands));
      // The JDK's stream ends early if it is asked to read to an offset, which a larger buffer
      // never does.
      return new BufferedInputStream(output, 1 << 20);
    } catch (InvocationTargetException failure) {
      if (AttachApi.reason(failure).contains("Unknown diagnostic command")) {
        return new ByteArrayInputStream(new byte[0]);
      }
      throw new IOException(failure);
    } catch (ReflectiveOperationException notHotSpot) {
      return new ByteArrayInputStream(new byte[0]);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      api.getMethod("detach").invoke(machine);
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }
}
