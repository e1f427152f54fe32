package io.poolscope.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A piece of YAML and its line. With no text, items or fields, it is a key without a value. */
final class Node {
  final int line;
  final @Nullable String text;
  final @Nullable List<Node> items;
  final @Nullable Map<String, Node> fields;

  private Node(
      int line,
      @Nullable String text,
      @Nullable List<Node> items,
      @Nullable Map<String, Node> fields) {
    this.line = line;
    this.text = text;
    this.items = items;
    this.fields = fields;
  }

  static Node scalar(int line, @Nullable String text) {
    return new Node(line, text, null, null);
  }

  static Node list(int line, List<Node> items) {
    return new Node(line, null, new ArrayList<>(items), null);
  }

  static Node mapping(int line, Map<String, Node> fields) {
    return new Node(line, null, null, new LinkedHashMap<>(fields));
  }

  /** A field is found at its key's line, wherever its value starts. */
  Node at(int keyLine) {
    return new Node(keyLine, text, items, fields);
  }

  boolean isAbsent() {
    return text == null && items == null && fields == null;
  }
}
