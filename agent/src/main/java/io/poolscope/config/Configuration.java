package io.poolscope.config;

import static java.util.Arrays.asList;

import io.poolscope.model.BusinessNames;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.Glob;
import io.poolscope.model.RuleName;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Settings;
import io.poolscope.model.Severity;
import io.poolscope.model.Thresholds;
import io.poolscope.model.TuningGoal;
import io.poolscope.outbound.Endpoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The YAML document, checked whole. Its keys are public, and fixed. */
public final class Configuration {
  static final int MAX_BYTES = 1 << 20;
  static final int MAX_CHANNELS = 10;

  static final List<String> KEYS = asList("pools", "names", "ignore", "alerts");
  static final List<String> POOL_KEYS =
      asList(
          "match",
          "core",
          "max",
          "queue-capacity",
          "keep-alive",
          "allow-core-timeout",
          "rejection",
          "force",
          "tune",
          "thresholds");
  static final List<String> TUNE_KEYS = asList("min-threads", "max-threads", "wait-p95");
  static final List<String> THRESHOLD_KEYS =
      asList("activity", "queue-size", "queue-wait", "run-time");
  static final List<String> NAME_KEYS = asList("pools", "tasks", "task-fields");
  static final List<String> IGNORE_KEYS = asList("rule", "match");
  static final List<String> CHANNEL_KEYS =
      asList("type", "url", "secret", "min-severity", "silence", "events");

  private static final long DEFAULT_SILENCE_MILLIS = 120_000;
  private static final int MAX_EXPANDED = 8192;

  /** No other variable, or the document's author could have the host's secrets sent away. */
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?:(POOLSCOPE_ALERT_\\w+)})?");

  public final Function<String, ConfiguredSettings> pools;
  public final boolean tunesPools;
  public final RuleSettings rules;
  public final BusinessNames names;
  public final List<Channel> channels;
  public final UnmatchedEntries unmatched;

  private Configuration(Section document, Map<String, String> environment) throws BadConfiguration {
    PoolEntries entries = new PoolEntries();
    List<RuleSettings.PoolThresholds> thresholds = new ArrayList<>();
    for (Section entry : document.entries("pools", Section.MAX_ENTRIES, POOL_KEYS)) {
      Glob match = entry.required("match", entry.pattern("match"));
      if (entry.size() == 1) {
        throw new BadConfiguration(entry.line, "this entry sets nothing; finish it or remove it");
      }
      entries.add(
          match, settings(entry), entry.flag("force"), entry.has("tune") ? tuning(entry) : null);
      if (entry.has("thresholds")) {
        Section limits = entry.section("thresholds", THRESHOLD_KEYS);
        thresholds.add(new RuleSettings.PoolThresholds(match, thresholds(limits)));
      }
    }
    ConfiguredNames renames = new ConfiguredNames(document.section("names", NAME_KEYS));
    pools = entries;
    tunesPools = entries.tunesAny();
    names = renames;
    unmatched = new UnmatchedEntries(entries.patterns(), renames);
    rules = new RuleSettings(thresholds, ignores(document));
    List<Channel> alerts = new ArrayList<>();
    for (Section entry : document.entries("alerts", MAX_CHANNELS, CHANNEL_KEYS)) {
      alerts.add(channel(entry, environment));
    }
    channels = Collections.unmodifiableList(alerts);
  }

  public static Configuration parse(byte[] bytes, Map<String, String> environment)
      throws BadConfiguration {
    if (bytes.length > MAX_BYTES) {
      throw new BadConfiguration("it is over the limit of 1 MB");
    }
    YamlNode root = Yaml.parse(bytes);
    // This is what a file looks like between being opened and being written.
    if (root.isAbsent()) {
      throw new BadConfiguration("it is empty; to configure nothing, write {}");
    }
    return new Configuration(new Section(root, "the document", KEYS), environment);
  }

  private static Settings settings(Section entry) throws BadConfiguration {
    Integer core = entry.whole("core", 0);
    Integer max = entry.whole("max", 1);
    if (core != null && max != null && core > max) {
      throw entry.wrong("core", core + " is above max " + max);
    }
    return new Settings(
        core,
        max,
        entry.value(
            "queue-capacity", "a whole number from 1, or unbounded", Configuration::capacity),
        entry.millis("keep-alive"),
        entry.flag("allow-core-timeout"),
        entry.oneOf("rejection", Settings.POLICIES));
  }

  private static TuningGoal tuning(Section entry) throws BadConfiguration {
    if (entry.has("core") || entry.has("max")) {
      throw entry.wrong("tune", "sets the size, and so cannot stand beside core or max");
    }
    Section tune = entry.section("tune", TUNE_KEYS);
    Long wait = tune.millis("wait-p95");
    TuningGoal goal =
        new TuningGoal(
            tune.whole("min-threads", 1),
            tune.required("max-threads", tune.whole("max-threads", 1)),
            wait == null ? null : Double.valueOf(wait.doubleValue()),
            false);
    String problem = goal.problem();
    if (problem != null) {
      throw entry.wrong("tune", problem);
    }
    return goal;
  }

  private static @Nullable Integer capacity(String text) {
    return text.matches("unbounded|-1")
        ? Integer.valueOf(Settings.UNBOUNDED)
        : Section.wholeFrom(1, text);
  }

  private static Thresholds thresholds(Section limits) throws BadConfiguration {
    return new Thresholds(
        limits.value("activity", "a share above 0 and up to 1, such as 0.8", Configuration::share),
        limits.whole("queue-size", 1),
        limits.millis("queue-wait"),
        limits.millis("run-time"));
  }

  private static @Nullable Double share(String text) {
    double share = text.matches("[01]|[01]?\\.\\d{1,20}") ? Double.parseDouble(text) : 0;
    return share > 0 && share <= 1 ? Double.valueOf(share) : null;
  }

  private static List<RuleSettings.Ignore> ignores(Section document) throws BadConfiguration {
    List<RuleSettings.Ignore> ignores = new ArrayList<>();
    for (Section entry : document.entries("ignore", Section.MAX_ENTRIES, IGNORE_KEYS)) {
      ignores.add(
          new RuleSettings.Ignore(
              entry.required("rule", entry.choice("rule", RuleName.values())),
              entry.required("match", entry.pattern("match"))));
    }
    return ignores;
  }

  private static Channel channel(Section entry, Map<String, String> environment)
      throws BadConfiguration {
    Channel.Type type = entry.required("type", entry.choice("type", Channel.Type.values()));
    Endpoint url = Endpoint.parse(entry.required("url", expand(entry, "url", environment)));
    if (url == null) {
      throw entry.wrong("url", "takes a URL that starts with http:// or https://");
    }
    Severity minSeverity = entry.choice("min-severity", Severity.values());
    Long silence = entry.millis("silence");
    Set<Channel.Topic> topics = EnumSet.of(Channel.Topic.FINDINGS, Channel.Topic.CHANGES);
    if (entry.has("events")) {
      topics.clear();
      topics.addAll(entry.choices("events", Channel.Topic.values()));
    }
    return new Channel(
        entry.line,
        type,
        url,
        expand(entry, "secret", environment),
        minSeverity == null ? Severity.WARNING : minSeverity,
        silence == null ? DEFAULT_SILENCE_MILLIS : silence,
        topics);
  }

  private static @Nullable String expand(Section entry, String key, Map<String, String> environment)
      throws BadConfiguration {
    String text = entry.secret(key);
    if (text == null) {
      return null;
    }
    StringBuilder expanded = new StringBuilder();
    Matcher variable = VARIABLE.matcher(text);
    int done = 0;
    while (variable.find() && expanded.length() <= MAX_EXPANDED) {
      String name = variable.group(1);
      if (name == null) {
        throw entry.wrong(key, "may use only variables written as ${POOLSCOPE_ALERT_NAME}");
      }
      // A Kubernetes secret made from a file ends in a line break.
      String value = environment.getOrDefault(name, "").trim();
      if (value.isEmpty()) {
        throw entry.wrong(key, "needs the environment variable " + name + ", which is not set");
      }
      expanded.append(text, done, variable.start()).append(value);
      done = variable.end();
    }
    if (expanded.append(text, done, text.length()).length() > MAX_EXPANDED) {
      throw entry.wrong(key, "is longer than " + MAX_EXPANDED + " characters");
    }
    return expanded.toString();
  }
}
