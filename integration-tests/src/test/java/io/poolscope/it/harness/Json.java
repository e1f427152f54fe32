package io.poolscope.it.harness;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.function.Predicate;

/**
 * A JSON value, read by dotted paths such as {@code tasks.completed}. A field that is missing or of
 * another type fails the test, so that it can never pass for a zero.
 */
public record Json(JsonNode node) {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  public static Json parse(String text) {
    try {
      return new Json(MAPPER.readTree(text));
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + text, e);
    }
  }

  public Json at(String path) {
    return new Json(field(path, "field", value -> !value.isMissingNode()));
  }

  public long count(String path) {
    return field(path, "whole number", JsonNode::isIntegralNumber).longValue();
  }

  public double number(String path) {
    return field(path, "number", JsonNode::isNumber).doubleValue();
  }

  public String text(String path) {
    return field(path, "string", JsonNode::isTextual).textValue();
  }

  public boolean flag(String path) {
    return field(path, "boolean", JsonNode::isBoolean).booleanValue();
  }

  public boolean isNull(String path) {
    return at(path).node.isNull();
  }

  public List<Json> list(String path) {
    return field(path, "array", JsonNode::isArray).valueStream().map(Json::new).toList();
  }

  public List<String> texts(String path) {
    return list(path).stream().map(item -> item.node.asText()).toList();
  }

  /** The items of an array whose field {@code key} has this text. */
  public List<Json> where(String path, String key, String value) {
    return list(path).stream().filter(item -> value.equals(item.node.path(key).asText())).toList();
  }

  /** The only item of an array whose field {@code key} has this text. */
  public Json only(String path, String key, String value) {
    List<Json> items = where(path, key, value);
    if (items.size() != 1) {
      throw new AssertionError(
          "%d of %s have the %s %s: %s".formatted(items.size(), path, key, value, at(path)));
    }
    return items.get(0);
  }

  private JsonNode field(String path, String expected, Predicate<JsonNode> isExpected) {
    JsonNode value = node.at("/" + path.replace('.', '/'));
    if (!isExpected.test(value)) {
      throw new AssertionError("No " + expected + " at " + path + " in " + node);
    }
    return value;
  }

  @Override
  public String toString() {
    return node.toString();
  }
}
