package io.poolscope.it.stress;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;

/** The shipped jar's commands, run in this JVM: hundreds of launches would take minutes. */
final class Commands implements AutoCloseable {
  private final URLClassLoader jar;
  private final Method tool;

  Commands() throws IOException, ReflectiveOperationException {
    jar =
        new URLClassLoader(
            new URL[] {Project.JAR.toUri().toURL()}, ClassLoader.getSystemClassLoader());
    tool =
        jar.loadClass("io.poolscope.cli.Tool")
            .getMethod("run", String[].class, OutputStream.class, OutputStream.class);
  }

  Exit run(String... arguments) throws ReflectiveOperationException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = (Integer) tool.invoke(null, arguments, out, err);
    return new Exit(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @Override
  public void close() throws IOException {
    jar.close();
  }
}
