package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.output.json.ErrorJson;
import io.poolscope.output.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** An answer. Its body is written as it is sent, so a slow reader holds no buffer. */
public final class Response {
  /** Writes the body's bytes. */
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Tells this agent's answers from those of one that had the port before. */
  private static final String INSTANCE =
      Long.toHexString(System.currentTimeMillis()) + Long.toHexString(System.nanoTime());

  final int status;
  final Body body;
  final Map<String, String> headers = new LinkedHashMap<>();

  public Response(int status, String contentType, Body body) {
    this.status = status;
    this.body = body;
    headers.put("Content-Type", contentType);
    headers.put("Cache-Control", "no-store");
    headers.put("Poolscope-Instance", INSTANCE);
    headers.put("X-Content-Type-Options", "nosniff");
    headers.put("Cross-Origin-Resource-Policy", "same-origin");
  }

  public static Response json(Object document) {
    return json(200, document);
  }

  public static Response text(String text) {
    return new Response(200, "text/plain; charset=utf-8", out -> out.write(text.getBytes(UTF_8)));
  }

  static Response error(int status, String message) {
    Response response = json(status, new ErrorJson(message));
    return status == 401 ? response.with("WWW-Authenticate", "Bearer") : response;
  }

  static Response json(int status, Object document) {
    return new Response(status, "application/json", out -> Json.write(document, out));
  }

  public Response with(String header, String value) {
    headers.put(header, value);
    return this;
  }
}
