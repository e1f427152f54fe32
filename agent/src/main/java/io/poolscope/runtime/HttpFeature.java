package io.poolscope.runtime;

import io.poolscope.config.BadConfiguration;
import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.log.Log;
import io.poolscope.output.http.AccessChecks;
import io.poolscope.output.http.HttpPort;
import io.poolscope.output.http.Route;
import io.poolscope.output.http.Router;
import io.poolscope.output.http.Tokens;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The agent's port, as the options port, host, auth and token-file ask for it. */
final class HttpFeature implements Feature {
  private final Options options;
  private final Supplier<String> ownToken;
  private final Supplier<List<Route>> routes;
  private final List<String> degraded = new CopyOnWriteArrayList<>();
  private volatile @Nullable HttpPort listener;
  private @Nullable Router router;

  HttpFeature(Options options, Supplier<String> ownToken, Supplier<List<Route>> routes) {
    this.options = options;
    this.ownToken = ownToken;
    this.routes = routes;
  }

  @Override
  public String name() {
    return "The HTTP server";
  }

  @Override
  public void start() throws IOException {
    if (options.isOff(Option.PORT)) {
      return;
    }
    Tokens tokens = tokens();
    HttpPort bound = bind();
    bound.serve(() -> router(tokens, bound.isOnLoopback()), new AgentThreads("http"));
    listener = bound;
  }

  private synchronized Router router(Tokens tokens, boolean onLoopback) {
    if (router == null) {
      boolean readsNeedToken = !onLoopback || options.value(Option.AUTH).equals("all");
      router = new Router(routes.get(), new AccessChecks(tokens, onLoopback, readsNeedToken));
    }
    return router;
  }

  private Tokens tokens() {
    Tokens own = new Tokens(ownToken.get());
    String file = options.get(Option.TOKEN_FILE);
    try {
      return file == null ? own : own.plus(file);
    } catch (BadConfiguration bad) {
      degrade(
          "The token-file "
              + file
              + " is not used: "
              + bad.getMessage()
              + ". Only the agent's own token works.");
      return own;
    }
  }

  private HttpPort bind() throws IOException {
    String host = options.value(Option.HOST);
    int port = Integer.parseInt(options.value(Option.PORT));
    try {
      return new HttpPort(InetAddress.getByName(host), port);
    } catch (IOException busy) {
      HttpPort other = new HttpPort(InetAddress.getByName(Option.HOST.byDefault), 0);
      if (options.isGiven(Option.PORT) || options.isGiven(Option.HOST)) {
        degrade(
            "Port "
                + port
                + " on "
                + host
                + " is not available ("
                + busy.getMessage()
                + "), so the agent took "
                + other.url()
                + ".");
      }
      return other;
    }
  }

  private void degrade(String sentence) {
    degraded.add(sentence);
    Log.warn(sentence);
  }

  void warmUp() throws IOException {
    HttpPort bound = listener;
    if (bound != null) {
      bound.warmUp();
    }
  }

  /** Null while nothing is served. */
  @Nullable String url() {
    HttpPort bound = listener;
    return bound == null ? null : bound.url();
  }

  @Override
  public List<String> degraded() {
    return degraded;
  }

  // At the very end of an exit too: HotSpot waits 300 ms for a thread that is blocked in accept.
  @Override
  public void close() throws IOException {
    HttpPort bound = listener;
    if (bound != null) {
      bound.close();
    }
  }
}
