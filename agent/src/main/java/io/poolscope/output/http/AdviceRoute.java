package io.poolscope.output.http;

import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.output.json.AdviceJson;

/** The sizes that would meet a wait aim. */
public final class AdviceRoute {
  private static final double DEFAULT_AIM_MILLIS = 100;

  private AdviceRoute() {}

  public static Route of(Observations seen) {
    return Route.read(
        "/pools/{name}/advice",
        request -> {
          double aim = aim(request);
          PoolSnapshot pool = ReadRoutes.named(request.variable(), seen.snapshot());
          return Response.json(new AdviceJson(seen.advise(pool, aim)));
        });
  }

  private static double aim(Request request) {
    String given = request.query("waitP95Millis");
    if (given == null) {
      return DEFAULT_AIM_MILLIS;
    }
    if (!given.matches("\\d{1,9}(\\.\\d{1,9})?") || Double.parseDouble(given) == 0) {
      throw new HttpError(
          400,
          "The parameter waitP95Millis is a number above 0, such as 100, not \"" + given + "\".");
    }
    return Double.parseDouble(given);
  }
}
