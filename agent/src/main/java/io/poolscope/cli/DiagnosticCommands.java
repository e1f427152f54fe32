package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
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
    InputStream output;
    try {
      // The jar's manifest exports this package.
      output =
          (InputStream)
              Class.forName("sun.tools.attach.HotSpotVirtualMachine", true, api.getClassLoader())
                  .getMethod("executeJCmd", String.class)
                  .invoke(machine, String.join("\n", commands));
    } catch (InvocationTargetException failure) {
      if (AttachApi.reason(failure).contains("Unknown diagnostic command")) {
        return "";
      }
      throw new IOException(failure);
    } catch (ReflectiveOperationException notHotSpot) {
      return "";
    }
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(output, UTF_8))) {
      return lines.lines().collect(joining("\n"));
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
