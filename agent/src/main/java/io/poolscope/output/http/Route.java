package io.poolscope.output.http;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** A method and a path, such as /pools/{name}, and the code that answers them. */
public final class Route {
  /** When a caller needs a token. */
  enum Guard {
    NEVER,
    IF_READS_DO,
    ALWAYS
  }

  final String method;
  final String pattern;
  final Guard guard;
  final Function<Request, Response> handler;
  private final boolean forBrowsers;

  private Route(String method, String pattern, Guard guard, Function<Request, Response> handler) {
    this(method, pattern, guard, false, handler);
  }

  private Route(
      String method,
      String pattern,
      Guard guard,
      boolean forBrowsers,
      Function<Request, Response> handler) {
    this.forBrowsers = forBrowsers;
    this.method = method;
    this.pattern = pattern;
    this.guard = guard;
    this.handler = handler;
  }

  /** A GET that returns nothing about the application. */
  public static Route open(String pattern, Function<Request, Response> handler) {
    return new Route("GET", pattern, Guard.NEVER, handler);
  }

  /** Like {@link #open}, but only for a client that asks for HTML. */
  static Route page(String pattern, Function<Request, Response> handler) {
    return new Route("GET", pattern, Guard.NEVER, true, handler);
  }

  /** A GET that returns data. */
  public static Route read(String pattern, Function<Request, Response> handler) {
    return new Route("GET", pattern, Guard.IF_READS_DO, handler);
  }

  /** A change. Its request always has an operator. */
  public static Route write(String method, String pattern, Function<Request, Response> handler) {
    return new Route(method, pattern, Guard.ALWAYS, handler);
  }

  boolean serves(HttpRequest request) {
    Header accept = request.getFirstHeader("Accept");
    return !forBrowsers
        || (request.getMethod().matches("GET|HEAD")
            && accept != null
            && accept.getValue().contains("text/html"));
  }

  /** The values of the pattern's variables, or null if the path is another. */
  @Nullable List<String> match(String path) {
    String[] expected = pattern.split("/", -1);
    String[] actual = path.split("/", -1);
    if (expected.length != actual.length) {
      return null;
    }
    List<String> variables = new ArrayList<>();
    for (int i = 0; i < expected.length; i++) {
      if (expected[i].startsWith("{") && !actual[i].isEmpty()) {
        variables.add(actual[i]);
      } else if (!expected[i].equals(actual[i])) {
        return null;
      }
    }
    return variables;
  }
}
