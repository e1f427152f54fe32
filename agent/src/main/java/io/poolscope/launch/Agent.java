package io.poolscope.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.log.LogEntry;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's way in. The system loader keeps this class for good, and the JVM calls it even for a
 * newer jar, so what it expects must never change: the attach folder and the method it calls.
 *
 * <p>The attach command passes "@" and a folder that holds poolscope.jar, options and reply. The
 * reply is "ok", or the reason why the agent does not run.
 */
public final class Agent {
  /** Waits until the running agent is up, and throws if it cannot be reached. */
  private static volatile @Nullable Callable<?> running;

  private static @Nullable String runningOptions;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    try {
      startOnce(ownJar(), options, "premain", instrumentation);
      if (options != null && !options.equals(runningOptions)) {
        warn("The agent is given twice; the second one's options are ignored.", runningOptions);
      }
    } catch (Throwable failure) {
      warn("not started: " + describe(failure), options);
    }
  }

  public static void agentmain(@Nullable String argument, Instrumentation instrumentation) {
    try {
      if (argument != null && argument.startsWith("@")) {
        answer(new File(argument.substring(1)), instrumentation);
      } else {
        startOnce(ownJar(), argument, "attach", instrumentation);
      }
    } catch (Throwable failure) {
      warn("not started: " + describe(failure), argument);
    }
  }

  private static void answer(File folder, Instrumentation instrumentation) throws IOException {
    String reply = "ok";
    try {
      String options = read(new File(folder, "options"));
      startOnce(new File(folder, "poolscope.jar"), options, "attach", instrumentation).call();
    } catch (Throwable failure) {
      reply = describe(failure);
    }
    try (OutputStream out = new FileOutputStream(new File(folder, "reply"))) {
      out.write(reply.getBytes(UTF_8));
    }
  }

  // Not through Files: its first channel makes the JDK read java.net.preferIPv4Stack.
  private static String read(File file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      byte[] bytes = new byte[(int) in.length()];
      in.readFully(bytes);
      return new String(bytes, UTF_8);
    }
  }

  private static synchronized Callable<?> startOnce(
      File jar, @Nullable String options, String mode, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Callable<?> agent = running;
    if (agent != null) {
      return agent;
    }
    PrivateLoader loader = new PrivateLoader(jar);
    try {
      agent =
          (Callable<?>)
              loader
                  .loadClass("io.poolscope.runtime.Lifecycle")
                  .getMethod(
                      "start", String.class, String.class, Instrumentation.class, Runnable.class)
                  .invoke(null, options, mode, instrumentation, loader);
    } finally {
      if (agent == null) {
        loader.close();
        loader.run();
      }
    }
    running = agent;
    runningOptions = options;
    return agent;
  }

  static synchronized void forget() {
    running = null;
  }

  private static File ownJar() throws Exception {
    return new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** For what the agent's own log cannot say, as it is another agent's or has not been set up. */
  private static void warn(String message, @Nullable String options) {
    System.err.println(
        LogEntry.of(System.currentTimeMillis(), "WARN", message, wantsJson(options)));
  }

  private static boolean wantsJson(@Nullable String options) {
    try {
      return Options.parse(options, System.getProperties(), System.getenv())
          .value(Option.LOG_FORMAT)
          .equals("json");
    } catch (SecurityException forbidden) {
      return Options.parse(options).value(Option.LOG_FORMAT).equals("json");
    }
  }

  private static String describe(Throwable failure) {
    Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
    return cause instanceof SecurityException
        ? cause + ". Grant the agent's jar java.security.AllPermission in the security policy."
        : String.valueOf(cause);
  }
}
