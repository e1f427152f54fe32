package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.poolscope.log.Log;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.net.URIBuilder;

/** Takes a request through the checks to its route. */
public final class Router {
  private static final int MAX_BODY_BYTES = 64 * 1024;

  private final List<Route> routes;
  private final AccessChecks access;

  public Router(List<Route> routes, AccessChecks access) {
    this.routes = routes;
    this.access = access;
  }

  Response answer(ClassicHttpRequest request) throws IOException {
    try {
      access.refuseForeignPages(request);
      return route(
          request, new URIBuilder(new URI(new URI(request.getPath()).toASCIIString()), UTF_8));
    } catch (URISyntaxException malformed) {
      return Response.error(400, "The path is no valid URI: " + malformed.getMessage());
    } catch (HttpError refused) {
      return Response.error(refused.status, String.valueOf(refused.getMessage()));
    } catch (RuntimeException | LinkageError bug) {
      Log.warn("Could not answer " + request.getPath(), bug);
      return Response.error(
          500, "The agent failed with " + bug.getClass().getName() + "; see the JVM's stderr.");
    }
  }

  private Response route(ClassicHttpRequest request, URIBuilder uri) throws IOException {
    String method = request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
    String path = "/" + String.join("/", uri.getPathSegments());
    List<String> allowed = new ArrayList<>();
    for (Route route : routes) {
      List<String> variables = route.match(path);
      if (variables == null || !route.serves(request)) {
        continue;
      }
      if (route.method.equals(method)) {
        String operator = access.operator(request, route.guard);
        return route.handler.apply(
            new Request(request, operator, variables, query(uri), body(request)));
      }
      allowed.add(route.method);
    }
    if (allowed.isEmpty()) {
      String known = routes.stream().map(route -> route.pattern).distinct().collect(joining(", "));
      throw new HttpError(404, "There is no " + path + ". The routes are " + known + ".");
    }
    return Response.error(
            405, path + " takes " + String.join(" or ", allowed) + ", not " + method + ".")
        .with("Allow", String.join(", ", allowed));
  }

  private static Map<String, String> query(URIBuilder uri) {
    Map<String, String> query = new HashMap<>();
    uri.getQueryParams()
        .forEach(pair -> query.put(pair.getName(), pair.getValue() == null ? "" : pair.getValue()));
    return query;
  }

  private static byte[] body(ClassicHttpRequest request) throws IOException {
    HttpEntity entity = request.getEntity();
    if (entity == null) {
      return new byte[0];
    }
    if (entity.getContentLength() <= MAX_BODY_BYTES) {
      byte[] body = EntityUtils.toByteArray(entity, MAX_BODY_BYTES + 1);
      if (body.length <= MAX_BODY_BYTES) {
        return body;
      }
    }
    throw new HttpError(413, "The body is over the limit of 64 KB.");
  }
}
