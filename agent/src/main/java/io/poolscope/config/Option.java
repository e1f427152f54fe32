package io.poolscope.config;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The agent's options, each with its default and the values it takes. */
// The one array is private and never written.
@SuppressWarnings("ImmutableEnumChecker")
public enum Option {
  APP("app", null),
  APP_PACKAGES("app-packages", null),
  PORT("port", "7665"),
  HOST("host", "127.0.0.1"),
  METRICS_ADDRESS("metrics-address", null),
  AUTH("auth", "write", "write", "all"),
  TOKEN_FILE("token-file", null),
  CONTROL("control", "on", "on", "off"),
  JMX("jmx", "on", "on", "off"),
  SAMPLING("sampling", "auto", "auto", "off"),
  THREADLOCALS("threadlocals", "on", "on", "off"),
  CONFIG("config", null),
  CONFIG_INTERVAL("config-interval", "2s"),
  CONFIG_HEADERS_FILE("config-headers-file", null),
  CONFIG_CREDENTIALS_FILE("config-credentials-file", null),
  PROXY("proxy", "off", "off", "jvm"),
  AUDIT_FILE("audit-file", null),
  REPORT("report", null),
  INCIDENT_DIR("incident-dir", null),
  LOG("log", "info", "debug", "info", "warn", "off"),
  LOG_FORMAT("log-format", "text", "text", "json");

  public final String key;
  public final @Nullable String byDefault;
  private final String[] choices;

  Option(String key, @Nullable String byDefault, String... choices) {
    this.key = key;
    this.byDefault = byDefault;
    this.choices = choices;
  }

  public String property() {
    return "poolscope." + key;
  }

  public String variable() {
    return "POOLSCOPE_" + name();
  }

  static @Nullable Option named(String key) {
    for (Option option : values()) {
      if (option.key.equals(key)) {
        return option;
      }
    }
    return null;
  }

  /** What the value should have been, or null if it is good. */
  @Nullable String expected(String value) {
    if (choices.length > 0) {
      return Arrays.asList(choices).contains(value) ? null : "one of " + String.join(", ", choices);
    }
    if (this == PORT) {
      return value.equals("off") || isPort(value) ? null : "a number from 0 to 65535, or off";
    }
    if (this == APP_PACKAGES) {
      return isPackages(value)
          ? null
          : "packages that are joined with ;, such as com.acme;org.shop";
    }
    if (this == HOST) {
      return isHost(value) ? null : "a host name or an IP address, with no port";
    }
    if (this == METRICS_ADDRESS) {
      int colon = value.lastIndexOf(':');
      return colon > 0 && isHost(value.substring(0, colon)) && isPort(value.substring(colon + 1))
          ? null
          : "host:port, such as 0.0.0.0:9465";
    }
    if (this == REPORT) {
      String name = value.toLowerCase(Locale.ROOT);
      return name.endsWith(".json") || name.endsWith(".html")
          ? null
          : "a file name that ends in .json or .html";
    }
    if (this == CONFIG && value.contains("://")) {
      return Arrays.asList("http", "https", "nacos", "nacos+https", "apollo", "apollo+https")
              .contains(value.substring(0, value.indexOf("://")))
          ? null
          : "a file, or a URL that starts with http://, https://, nacos:// or apollo://";
    }
    if (this == CONFIG_INTERVAL) {
      Duration span = TimeSpan.parse(value);
      return span != null && span.toMillis() >= 100 && span.compareTo(Duration.ofDays(1)) <= 0
          ? null
          : "a time from 100ms to 24h, with its unit";
    }
    return value.isEmpty() ? "a value" : null;
  }

  private static boolean isPort(String text) {
    return text.length() <= 5 && consistsOf(text, "0123456789") && Integer.parseInt(text) <= 65535;
  }

  private static boolean isPackages(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isJavaIdentifierPart(text.charAt(i)) && ".*;, ".indexOf(text.charAt(i)) < 0) {
        return false;
      }
    }
    return !text.isEmpty() && !consistsOf(text, ".*;, ");
  }

  private static boolean isHost(String text) {
    String host = text.toLowerCase(Locale.ROOT);
    String name = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
    boolean ipv6 = host.indexOf(':') != host.lastIndexOf(':');
    return consistsOf(host, ipv6 ? name + ":[]%" : name);
  }

  private static boolean consistsOf(String text, String allowed) {
    for (int i = 0; i < text.length(); i++) {
      if (allowed.indexOf(text.charAt(i)) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
