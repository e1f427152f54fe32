package io.poolscope.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.control.Tunable;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import java.net.http.HttpResponse;
import java.util.List;

/** Changes over HTTP. A body is written with single quotes, and without its braces. */
final class Patches {
  private Patches() {}

  static Case tunable(Host host, String name, int threads, Line line) {
    Case pool = host.create(Tunable.class, name, threads, line);
    host.pool(name);
    return pool;
  }

  static HttpResponse<String> send(Host host, String pool, String fields) {
    return host.requestWithToken("PATCH", "/pools/" + pool, body(fields));
  }

  static Json patch(Host host, String pool, String fields) {
    return host.patch("/pools/" + pool, body(fields));
  }

  static HttpResponse<String> revert(Host host, Json change) {
    return host.requestWithToken("POST", "/changes/" + change.count("id") + "/revert", "");
  }

  static List<Json> changesOf(Host host, String pool) {
    return host.get("/changes").where("changes", "pool", pool);
  }

  static void assertRefused(HttpResponse<String> answer, int status, String words) {
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    assertThat(Json.parse(answer.body()).text("error")).contains(words);
  }

  private static String body(String fields) {
    return "{" + fields.replace('\'', '"') + "}";
  }
}
