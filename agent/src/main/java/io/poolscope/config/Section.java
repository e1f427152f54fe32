package io.poolscope.config;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Glob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping of the document with known keys. A reader returns null for a key that is left out. */
final class Section {
  static final int MAX_ENTRIES = 1000;
  static final int MAX_PATTERN = 300;

  final int line;
  private final Map<String, YamlNode> fields;

  Section(YamlNode node, String what, List<String> keys) throws BadConfiguration {
    line = node.line;
    fields = fields(node, what + " takes the keys " + String.join(", ", keys));
    for (Map.Entry<String, YamlNode> field : fields.entrySet()) {
      if (!keys.contains(field.getKey())) {
        throw new BadConfiguration(
            field.getValue().line,
            "unknown key"
                + quoted(" ", field.getKey())
                + "; "
                + what
                + " takes "
                + String.join(", ", keys));
      }
    }
  }

  private static Map<String, YamlNode> fields(YamlNode node, String otherwise)
      throws BadConfiguration {
    if (node.fields == null && !node.isAbsent()) {
      throw new BadConfiguration(node.line, otherwise);
    }
    return node.fields == null ? Collections.emptyMap() : node.fields;
  }

  /** A slip of the hand can put a secret anywhere, so only what is short and plain is repeated. */
  private static String quoted(String lead, @Nullable String text) {
    return text != null && text.matches("[\\p{L}\\d_.,% -]{1,20}") ? lead + '"' + text + '"' : "";
  }

  int size() {
    return fields.size();
  }

  boolean has(String key) {
    return fields.containsKey(key);
  }

  private YamlNode node(String key) {
    return fields.getOrDefault(key, YamlNode.scalar(line, null));
  }

  BadConfiguration wrong(String key, String cause) {
    return new BadConfiguration(node(key).line, key + " " + cause);
  }

  <T> T required(String key, @Nullable T value) throws BadConfiguration {
    if (value == null) {
      throw new BadConfiguration(line, "this entry lacks " + key);
    }
    return value;
  }

  Section section(String key, List<String> keys) throws BadConfiguration {
    return new Section(node(key), key, keys);
  }

  /** A mapping whose keys are the user's. */
  Map<String, YamlNode> pairs(String key) throws BadConfiguration {
    Map<String, YamlNode> pairs = fields(node(key), key + " takes pairs of a pattern and a name");
    requireAtMost(key, pairs.size(), MAX_ENTRIES);
    return pairs;
  }

  List<Section> entries(String key, int limit, List<String> keys) throws BadConfiguration {
    List<Section> entries = new ArrayList<>();
    for (YamlNode item : items(key, limit)) {
      entries.add(new Section(item, "an entry of " + key, keys));
    }
    return entries;
  }

  private List<YamlNode> items(String key, int limit) throws BadConfiguration {
    YamlNode node = node(key);
    if (node.items == null && !node.isAbsent()) {
      throw wrong(key, "takes a list, in which each entry starts with a dash");
    }
    List<YamlNode> items = node.items == null ? Collections.emptyList() : node.items;
    requireAtMost(key, items.size(), limit);
    return items;
  }

  private void requireAtMost(String key, int size, int limit) throws BadConfiguration {
    if (size > limit) {
      throw wrong(key, "has " + size + " entries, and the limit is " + limit);
    }
  }

  /** The parser returns null for text that it does not take. */
  <T> @Nullable T value(String key, String expected, Function<String, @Nullable T> parser)
      throws BadConfiguration {
    return has(key) ? parse(node(key), key, expected, parser) : null;
  }

  private static <T> T parse(
      YamlNode node, String key, String expected, Function<String, @Nullable T> parser)
      throws BadConfiguration {
    T value = node.text == null ? null : parser.apply(node.text.trim());
    if (value == null) {
      String found = node.isAbsent() ? ", and has no value" : quoted(", not ", node.text);
      throw new BadConfiguration(node.line, key + " takes " + expected + found);
    }
    return value;
  }

  @Nullable Glob pattern(String key) throws BadConfiguration {
    return value(key, "a pattern of up to " + MAX_PATTERN + " characters", Section::glob);
  }

  static @Nullable Glob glob(String text) {
    return text.isEmpty() || text.length() > MAX_PATTERN ? null : new Glob(text);
  }

  @Nullable Integer whole(String key, int least) throws BadConfiguration {
    return value(key, "a whole number from " + least, text -> wholeFrom(least, text));
  }

  /** YAML 1.1 reads 010 as 8 and YAML 1.2 as 10, so a leading zero is refused. */
  static @Nullable Integer wholeFrom(int least, String text) {
    long value = text.matches("0|[1-9][0-9]{0,9}") ? Long.parseLong(text) : -1;
    return value >= least && value <= Integer.MAX_VALUE ? Integer.valueOf((int) value) : null;
  }

  @Nullable Long millis(String key) throws BadConfiguration {
    Duration span = value(key, "a time with its unit, such as 200ms, 5s or 2m", TimeSpan::parse);
    return span == null ? null : Long.valueOf(span.toMillis());
  }

  @Nullable Boolean flag(String key) throws BadConfiguration {
    return value(
        key,
        "true or false",
        text -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null);
  }

  <E extends Enum<E>> @Nullable E choice(String key, E[] all) throws BadConfiguration {
    return has(key) ? choose(node(key), key, all) : null;
  }

  <E extends Enum<E>> List<E> choices(String key, E[] all) throws BadConfiguration {
    List<E> chosen = new ArrayList<>();
    for (YamlNode item : items(key, MAX_ENTRIES)) {
      chosen.add(choose(item, key, all));
    }
    return chosen;
  }

  private static <E extends Enum<E>> E choose(YamlNode node, String key, E[] all)
      throws BadConfiguration {
    List<String> ids = ids(all);
    return all[ids.indexOf(oneOf(node, key, ids))];
  }

  @Nullable String oneOf(String key, List<String> ids) throws BadConfiguration {
    return has(key) ? oneOf(node(key), key, ids) : null;
  }

  private static String oneOf(YamlNode node, String key, List<String> ids) throws BadConfiguration {
    return parse(
        node,
        key,
        "one of " + String.join(", ", ids),
        text -> ids.stream().filter(text::equalsIgnoreCase).findFirst().orElse(null));
  }

  static List<String> ids(Enum<?>[] all) {
    return Arrays.stream(all)
        .map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .collect(toList());
  }

  /** Text that no message may repeat. */
  @Nullable String secret(String key) throws BadConfiguration {
    String text = node(key).text;
    if (has(key) && (text == null || text.trim().isEmpty())) {
      throw wrong(key, "takes text");
    }
    return text == null ? null : text.trim();
  }
}
