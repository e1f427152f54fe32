package io.poolscope.output.http;

import static java.util.stream.Collectors.joining;

import io.poolscope.model.Doubts;
import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.HealthJson;
import io.poolscope.output.json.IncidentsJson;
import io.poolscope.output.json.LeaksJson;
import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.ReportJson;
import io.poolscope.output.json.StacksJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.json.ThreadGroupDetailJson;
import io.poolscope.output.text.StatsText;
import java.util.Arrays;
import java.util.List;

/** The routes that show what the agent has seen. */
public final class ReadRoutes {
  private static final int MAX_NAMES_OFFERED = 20;

  private final Observations seen;

  public ReadRoutes(Observations seen) {
    this.seen = seen;
  }

  public List<Route> all() {
    return Arrays.asList(
        Route.read("/", request -> Response.text(StatsText.of(new StatsJson(seen, null)))),
        Route.open("/health", request -> Response.json(new HealthJson(seen.agent()))),
        Route.read("/stats", this::statsAsked),
        Route.read("/pools/{name}", this::pool),
        Route.read("/thread-groups/{name}", this::threadGroup),
        Route.read("/findings", this::findings),
        Route.read("/incidents", this::incidents),
        Route.read("/stacks", this::stacks),
        Route.read("/failures", this::failures),
        Route.read("/leaks", request -> Response.json(new LeaksJson(seen.snapshot()))),
        Route.read("/report", this::report));
  }

  private Response statsAsked(Request request) {
    String seconds = request.query("history");
    if (seconds == null) {
      return Response.json(new StatsJson(seen, null));
    }
    if (!seconds.matches("\\d{1,9}")) {
      throw new HttpError(
          400,
          "The parameter history is a number of seconds, such as 60, not \"" + seconds + "\".");
    }
    return Response.json(new StatsJson(seen, Integer.parseInt(seconds)));
  }

  private Response pool(Request request) {
    seen.watch();
    Snapshot snapshot = seen.snapshot();
    return Response.json(new PoolDetailJson(named(request.variable(), snapshot), snapshot));
  }

  private Response threadGroup(Request request) {
    seen.watch();
    Snapshot snapshot = seen.snapshot();
    for (ThreadGroupSnapshot group : snapshot.samples.census.listed()) {
      if (group.name.equals(request.variable())) {
        return Response.json(new ThreadGroupDetailJson(group, snapshot));
      }
    }
    throw new HttpError(
        404, "There is no thread group named \"" + request.variable() + "\". /stats lists them.");
  }

  private Response findings(Request request) {
    seen.watch();
    // Read first: what stops being undecided in between is then among the findings.
    Doubts doubts = seen.doubts();
    List<Finding> findings = seen.findings(request.flag("all"));
    return Response.json(new FindingsJson(findings, doubts, seen.snapshot().samples));
  }

  private Response incidents(Request request) {
    IncidentsJson incidents =
        new IncidentsJson(seen.findings(true), seen.agent(), seen.droppedIncidents());
    return Response.json(
        request.flag("history") ? incidents.with(seen.earlierHistory()) : incidents);
  }

  private Response stacks(Request request) {
    seen.watch();
    String row = request.query("pool");
    return Response.json(new StacksJson(seen.snapshot(), name -> row == null || row.equals(name)));
  }

  private Response failures(Request request) {
    return Response.json(new FailuresJson(seen.snapshot(), request.operator != null));
  }

  private Response report(Request request) {
    return Response.json(new ReportJson(seen, seen.snapshot(), request.operator != null));
  }

  /** The pool of this name, or a 404 that offers the names there are. */
  static PoolSnapshot named(String name, Snapshot snapshot) {
    PoolSnapshot pool = snapshot.poolAsTyped(name);
    if (pool != null) {
      return pool;
    }
    if (snapshot.samples.census.listed().stream().anyMatch(group -> group.name.equals(name))) {
      throw new HttpError(
          404,
          "There is no pool named \""
              + name
              + "\". That is a thread group, whose queue and settings are unknown.");
    }
    String names =
        snapshot.pools.stream()
            .limit(MAX_NAMES_OFFERED)
            .map(each -> each.name)
            .collect(joining(", "));
    String more = snapshot.pools.size() > MAX_NAMES_OFFERED ? " and others; stats lists them" : "";
    throw new HttpError(
        404,
        "There is no pool named \""
            + name
            + "\". "
            + (names.isEmpty()
                ? "None has been seen yet."
                : "The pools are " + names + more + "."));
  }
}
