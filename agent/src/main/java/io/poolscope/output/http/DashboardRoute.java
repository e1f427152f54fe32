package io.poolscope.output.http;

import io.poolscope.output.dashboard.Dashboard;

/** The dashboard. The page holds no data, so it opens without a token and can ask for one. */
public final class DashboardRoute {
  private DashboardRoute() {}

  /** It must come before the route that gives other clients text at the same path. */
  public static Route route() {
    return Route.page("/", request -> page());
  }

  // Made for each request, so that it takes none of the host's heap in between.
  private static Response page() {
    Dashboard dashboard = new Dashboard();
    return new Response(200, "text/html; charset=utf-8", dashboard::writeLive)
        .with("Content-Security-Policy", dashboard.livePolicy());
  }
}
