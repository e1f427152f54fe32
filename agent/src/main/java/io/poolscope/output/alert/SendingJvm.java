package io.poolscope.output.alert;

import io.poolscope.local.Lines;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Map;

/** The JVM that a message comes from. */
public final class SendingJvm {
  private final String app;
  private final String host;
  private final long pid;

  public SendingJvm(String app, long pid) {
    this(app, hostName(), pid);
  }

  SendingJvm(String app, String host, long pid) {
    this.app = app;
    this.host = host;
    this.pid = pid;
  }

  // InetAddress.getLocalHost would ask DNS, and wait for it under a lock that the host shares.
  private static String hostName() {
    try {
      return String.join("", Lines.of(Paths.get("/proc/sys/kernel/hostname")));
    } catch (IOException | SecurityException notLinux) {
      Map<String, String> environment = System.getenv();
      return environment.getOrDefault(
          "HOSTNAME", environment.getOrDefault("COMPUTERNAME", "an unknown host"));
    }
  }

  RawJson json() {
    return new RawJson().with("app", app).with("host", host).with("pid", pid);
  }

  @Override
  public String toString() {
    return app + " on " + host + ", pid " + pid;
  }
}
