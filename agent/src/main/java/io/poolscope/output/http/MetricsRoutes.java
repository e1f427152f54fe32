package io.poolscope.output.http;

import io.poolscope.model.Deliveries;
import io.poolscope.model.Observations;
import io.poolscope.output.json.HealthJson;
import io.poolscope.output.prometheus.Metrics;
import io.poolscope.output.prometheus.Scrape;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes for Prometheus. */
public final class MetricsRoutes {
  private final Observations seen;
  private final Supplier<List<Deliveries>> deliveries;
  private @Nullable Metrics metrics;

  public MetricsRoutes(Observations seen, Supplier<List<Deliveries>> deliveries) {
    this.seen = seen;
    this.deliveries = deliveries;
  }

  /** For the agent's own port, where it is guarded like any other read. */
  public Route guarded() {
    return Route.read("/metrics", request -> scrape());
  }

  /** All that the metrics-address serves. */
  public List<Route> open() {
    return Arrays.asList(
        Route.open("/metrics", request -> scrape()),
        Route.open("/health", request -> Response.json(new HealthJson(seen.agent()))));
  }

  private Response scrape() {
    return new Response(200, Scrape.CONTENT_TYPE, metrics().scrape()::writeTo);
  }

  private synchronized Metrics metrics() {
    if (metrics == null) {
      metrics = new Metrics(seen, deliveries);
    }
    return metrics;
  }
}
