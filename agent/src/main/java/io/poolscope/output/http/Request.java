package io.poolscope.output.http;

import io.poolscope.local.Shortages;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** A request that has passed the checks of its route. */
public final class Request {
  /** The name that goes with the caller's token, or null if there was no token. */
  public final @Nullable String operator;

  private final HttpRequest head;
  private final List<String> variables;
  private final Map<String, String> query;
  private final byte[] body;

  Request(
      HttpRequest head,
      @Nullable String operator,
      List<String> variables,
      Map<String, String> query,
      byte[] body) {
    this.head = head;
    this.operator = operator;
    this.variables = variables;
    this.query = query;
    this.body = body;
  }

  /** What stood in the place of the route's first {variable}. */
  public String variable() {
    return variables.get(0);
  }

  public @Nullable String query(String name) {
    return query.get(name);
  }

  /** A query parameter that is true or false, and false by default. */
  public boolean flag(String name) {
    String value = query.getOrDefault(name, "false");
    if (!value.equals("true") && !value.equals("false")) {
      throw new HttpError(
          400, "The parameter " + name + " is true or false, not \"" + value + "\".");
    }
    return value.equals("true");
  }

  public @Nullable String header(String name) {
    Header header = head.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  public boolean hasBody() {
    return body.length > 0;
  }

  /** The body, which must be a JSON object. */
  public RawJson json() {
    String shortage = Json.hasRead() ? null : Shortages.shortage();
    if (shortage != null) {
      throw new HttpError(
          503, "Nothing was changed: the JVM is short of " + shortage + ". Try again.");
    }
    try {
      return Json.read(new ByteArrayInputStream(body));
    } catch (IOException | IllegalArgumentException malformed) {
      throw new HttpError(400, "The body is no JSON object: " + malformed.getMessage());
    }
  }
}
