package io.poolscope.runtime;

import io.poolscope.log.Log;
import io.poolscope.model.Snapshot;
import io.poolscope.output.http.AccessChecks;
import io.poolscope.output.http.HttpPort;
import io.poolscope.output.http.MetricsRoutes;
import io.poolscope.output.http.Router;
import io.poolscope.output.http.Tokens;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The metrics-address option. Prometheus knows no other port, so a busy one is waited for. */
final class MetricsPortFeature implements Feature {
  private final String address;
  private final Supplier<String> ownToken;
  private final Supplier<MetricsRoutes> routes;
  private volatile @Nullable String problem;
  private @Nullable InetAddress host;
  private @Nullable HttpPort listener;

  MetricsPortFeature(String address, Supplier<String> ownToken, Supplier<MetricsRoutes> routes) {
    this.address = address;
    this.ownToken = ownToken;
    this.routes = routes;
  }

  @Override
  public String name() {
    return "Serving the metrics-address " + address;
  }

  @Override
  public void start() throws IOException {
    host = InetAddress.getByName(address.substring(0, address.lastIndexOf(':')));
    listen(host);
  }

  @Override
  public void tick(Snapshot snapshot) {
    if (listener == null && host != null) {
      listen(host);
    }
  }

  private void listen(InetAddress on) {
    try {
      HttpPort bound =
          new HttpPort(on, Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)));
      listener = bound;
      problem = null;
      AccessChecks access =
          new AccessChecks(new Tokens(ownToken.get()), bound.isOnLoopback(), false);
      bound.serve(() -> new Router(routes.get().open(), access), new AgentThreads("metrics"));
      Log.info("metrics at " + bound.url() + "/metrics");
    } catch (IOException busy) {
      if (problem == null) {
        String sentence =
            "The metrics-address "
                + address
                + " is not available ("
                + busy.getMessage()
                + "). The agent takes it once it is free.";
        problem = sentence;
        Log.warn(sentence);
      }
    }
  }

  @Override
  public List<String> degraded() {
    String sentence = problem;
    return sentence == null ? Collections.emptyList() : Collections.singletonList(sentence);
  }

  @Override
  public void close() throws IOException {
    if (listener != null) {
      listener.close();
    }
  }
}
