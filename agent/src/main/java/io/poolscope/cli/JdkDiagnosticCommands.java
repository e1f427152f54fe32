package io.poolscope.cli;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;

/** Diagnostic commands through the JDK's attach API. */
final class JdkDiagnosticCommands extends DiagnosticCommands {
  private final Class<?> api;
  private final Object machine;

  JdkDiagnosticCommands(long pid) throws IOException {
    api = AttachApi.require().getVirtualMachineType();
    try {
      machine = api.getMethod("attach", String.class).invoke(null, Long.toString(pid));
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }

  @Override
  InputStream execute(String lines) throws IOException {
    try {
      // The jar's manifest exports this package.
      InputStream output =
          (InputStream)
              Class.forName("sun.tools.attach.HotSpotVirtualMachine", true, api.getClassLoader())
                  .getMethod("executeJCmd", String.class)
                  .invoke(machine, lines);
      // The JDK's stream ends early if it is asked to read to an offset, which a larger buffer
      // never does.
      return new BufferedInputStream(output, 1 << 20);
    } catch (InvocationTargetException failure) {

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
