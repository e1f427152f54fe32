package io.poolscope.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * The options in force: from the agent string, else a system property, else the environment. This
 * runs before the host's main, so it uses no lambda and no regular expression.
 */
public final class Options {
  private final Map<Option, String> given = new LinkedHashMap<>();
  private final List<String> problems = new ArrayList<>();
  private boolean failedClosed;

  private Options() {}

  /** The agent string alone. */
  public static Options parse(@Nullable String agentString) {
    return parse(agentString, new Properties(), Collections.<String, String>emptyMap());
  }

  /** Never throws: what is bad is left out, and named in {@link #problems}. */
  public static Options parse(
      @Nullable String agentString, Properties properties, Map<String, String> environment) {
    Options options = new Options();
    StringTokenizer pairs = new StringTokenizer(agentString == null ? "" : agentString, ",");
    while (pairs.hasMoreTokens()) {
      options.readPair(pairs.nextToken().trim());
    }
    options.failedClosed = !options.problems.isEmpty();
    for (Option option : Option.values()) {
      options.readOutside(option, option.property(), properties.getProperty(option.property()));
      options.readOutside(option, option.variable(), environment.get(option.variable()));
    }
    options.noteSlips(properties.stringPropertyNames(), "poolscope.");
    options.noteSlips(environment.keySet(), "POOLSCOPE_");
    if (options.failedClosed) {
      options.given.remove(Option.HOST);
      options.given.remove(Option.METRICS_ADDRESS);
      options.given.put(Option.CONTROL, "off");
    }
    return options;
  }

  private void readPair(String pair) {
    if (pair.isEmpty()) {
      return;
    }
    int equals = pair.indexOf('=');
    String key = equals < 0 ? pair : pair.substring(0, equals).trim();
    String value = equals < 0 ? "" : pair.substring(equals + 1).trim();
    Option option = Option.named(key);
    if (option == null) {
      noteUnknown(key, ClosestName.nearest(key).key);
    } else if (given.containsKey(option) && !value.equals(given.get(option))) {
      problems.add("Option \"" + key + "\" is given twice, with different values.");
    } else {
      accept(option, key, value);
    }
  }

  // A bad value out here may be nobody's mistake: Kubernetes sets POOLSCOPE_PORT=tcp://... for a
  // service of that name. So only the two options that guard access make the agent fail closed.
  private void readOutside(Option option, String name, @Nullable String value) {
    if (given.containsKey(option) || value == null || value.trim().isEmpty()) {
      return;
    }
    if (!accept(option, name, value.trim())) {
      failedClosed |= option == Option.AUTH || option == Option.CONTROL;
    }
  }

  private boolean accept(Option option, String name, String value) {
    String expected = option.expected(value);
    if (expected == null) {
      given.put(option, value);
      return true;
    }
    // A URL can hold a credential.
    String found = value.isEmpty() || option == Option.CONFIG ? "" : ", not \"" + value + "\"";
    problems.add("Option \"" + name + "\" takes " + expected + found + ".");
    return false;
  }

  // Other names with the prefix are in good use (POOLSCOPE_TOKEN), so only near misses count.
  private void noteSlips(Iterable<String> names, String prefix) {
    for (String name : names) {
      if (name.startsWith(prefix)) {
        String key = name.substring(prefix.length());
        Option nearest = ClosestName.nearest(key);
        String valid =
            nearest.property().startsWith(prefix) ? nearest.property() : nearest.variable();
        if (!name.equals(valid) && ClosestName.resembles(key, nearest)) {
          noteUnknown(name, valid);
        }
      }
    }
  }

  private void noteUnknown(String name, String nearest) {
    problems.add("Unknown option \"" + name + "\"; the nearest is \"" + nearest + "\".");
  }

  /** The value in force, or null for an option that has no default and was not given. */
  public @Nullable String get(Option option) {
    return given.getOrDefault(option, option.byDefault);
  }

  /** The value in force of an option that has a default. */
  public String value(Option option) {
    return Objects.requireNonNull(get(option), option.key);
  }

  public boolean isOff(Option option) {
    return "off".equals(get(option));
  }

  public boolean isGiven(Option option) {
    return given.containsKey(option);
  }

  /** One sentence for each bad option. */
  public List<String> problems() {
    return Collections.unmodifiableList(problems);
  }

  /** Whether a bad option has confined the agent to loopback and turned control off. */
  public boolean failedClosed() {
    return failedClosed;
  }
}
