package io.poolscope.output.http;

import io.poolscope.model.Author;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.Control;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.Document;
import io.poolscope.output.json.ErrorJson;
import io.poolscope.output.json.RawJson;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The routes that change settings, and the log of those changes. */
public final class ChangeRoutes {
  private final Control control;

  public ChangeRoutes(Control control) {
    this.control = control;
  }

  public List<Route> all() {
    return Arrays.asList(
        Route.write("PATCH", "/pools/{name}", this::patch),
        Route.read("/changes", request -> Response.json(new ChangeJson.Listing(control.changes()))),
        Route.write("POST", "/changes/{id}/revert", this::revert));
  }

  private Response patch(Request request) {
    ChangeRequest wanted = ChangeBody.patch(request);
    return answer(() -> new ChangeJson.Outcome(control.change(wanted), wanted.dryRun));
  }

  private Response revert(Request request) {
    String id = request.variable();
    if (!id.matches("\\d{1,18}")) {
      throw new HttpError(404, "There is no change \"" + id + "\". An id is a number in /changes.");
    }
    Author author = ChangeBody.revert(request);
    return answer(() -> new ChangeJson.Outcome(control.revert(Long.parseLong(id), author), false));
  }

  static Response answer(Supplier<Document> attempt) {
    try {
      return Response.json(attempt.get());
    } catch (ChangeRefused refused) {
      RawJson error = RawJson.of(new ErrorJson(refused.getMessage()));
      if (refused.why == ChangeRefused.Why.NEEDS_FORCE) {
        error.with("needsForce", true);
      }
      return Response.json(refused.why.status, error);
    }
  }
}
