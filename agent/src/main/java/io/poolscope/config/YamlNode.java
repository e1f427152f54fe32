package io.poolscope.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A piece of YAML and its line. With no text, items or fields, it is a key without a value. */
final class YamlNode {
  final int line;
  final @Nullable String text;
  final @Nullable List<YamlNode> items;
  final @Nullable Map<String, YamlNode> fields;

  private YamlNode(
      int line,
      @Nullable String text,
      @Nullable List<YamlNode> items,
      @Nullable Map<String, YamlNode> fields) {
    this.line = line;
    this.text = text;
    this.items = items;
    this.fields = fields;
  }

  static YamlNode scalar(int line, @Nullable String text) {
    return new YamlNode(line, text, null, null);
  }

  static YamlNode list(int line, List<YamlNode> items) {
    return new YamlNode(line, null, new ArrayList<>(items), null);
  }

  static YamlNode mapping(int line, Map<String, YamlNode> fields) {
    return new YamlNode(line, null, null, new LinkedHashMap<>(fields));
  }

  /** A field is found at its key's line, wherever its value starts. */
  YamlNode at(int keyLine) {
    return new YamlNode(keyLine, text, items, fields);
  }

  boolean isAbsent() {
    return text == null && items == null && fields == null;
  }
}
