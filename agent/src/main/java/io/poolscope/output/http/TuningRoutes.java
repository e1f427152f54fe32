package io.poolscope.output.http;

import io.poolscope.model.Tuner;
import io.poolscope.model.TuningGoal;
import io.poolscope.model.TuningRequest;
import io.poolscope.output.json.TuningJson;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The routes that start, show and stop a pool's tuning. */
public final class TuningRoutes {
  private static final String PATH = "/pools/{name}/tuning";

  private final Tuner tuner;

  public TuningRoutes(Tuner tuner) {
    this.tuner = tuner;
  }

  public List<Route> all() {
    return Arrays.asList(
        Route.write("POST", PATH, this::start),
        Route.read(PATH, this::show),
        Route.read("/tunings", request -> Response.json(new TuningJson.Listing(tuner.all()))),
        Route.write("DELETE", PATH, this::stop));
  }

  private Response start(Request request) {
    BodyFields body =
        new BodyFields(
            request.json(),
            Arrays.asList(
                "maxThreads",
                "minThreads",
                "waitP95Millis",
                "forSeconds",
                "leaseSeconds",
                "force",
                "reason"));
    Integer most = body.integer("maxThreads");
    if (most == null) {
      throw new HttpError(400, "Give maxThreads, the most threads that the tuning may try.");
    }
    TuningRequest wanted =
        new TuningRequest(
            request.variable(),
            new TuningGoal(
                body.integer("minThreads"),
                most,
                body.number("waitP95Millis"),
                body.isSet("force")),
            body.author(request),
            body.millis("forSeconds"),
            body.millis("leaseSeconds"));
    return ChangeRoutes.answer(() -> new TuningJson(tuner.start(wanted)));
  }

  private Response show(Request request) {
    boolean renew = request.flag("renew");
    if (renew && request.operator == null) {
      throw new HttpError(401, "It takes a token to renew a lease.");
    }
    return ChangeRoutes.answer(() -> new TuningJson(tuner.show(request.variable(), renew)));
  }

  private Response stop(Request request) {
    return ChangeRoutes.answer(
        () ->
            new TuningJson(
                tuner.stop(request.variable(), Objects.requireNonNull(request.operator))));
  }
}
