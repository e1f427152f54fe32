package io.poolscope.runtime;

import io.poolscope.config.Configuration;
import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.diagnose.Diagnosis;
import io.poolscope.http.AdviceRoute;
import io.poolscope.http.ChangeRoutes;
import io.poolscope.http.DashboardRoute;
import io.poolscope.http.MetricsRoutes;
import io.poolscope.http.ReadRoutes;
import io.poolscope.http.Route;
import io.poolscope.log.Log;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.Changes;
import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Joins the recording, the diagnosis and the features. A new feature is one line here. */
final class Wiring implements Observations {
  final Presence presence;

  private final Options options;
  private final Identity identity;
  private final Recording recording;
  private final Diagnosis diagnosis = new Diagnosis();
  private final Features features = new Features();
  private final Doctor doctor;
  private final Serving serving;
  private final Controlling controlling;
  private final ReportAtExit report;
  private final boolean endsAfterHooks;
  private @Nullable Alerting alerting;
  private @Nullable Configuring configuring;
  private @Nullable MetricsRoutes metrics;
  private volatile boolean collectorFailed;
  private volatile boolean isWarm;

  Wiring(Options options, String mode, Recording recording, boolean endsAfterHooks) {
    this.endsAfterHooks = endsAfterHooks;
    this.options = options;
    this.recording = recording;
    recording.prepare();
    doctor = new Doctor(recording.pools(), diagnosis);
    identity = new Identity(options, mode);
    serving = new Serving(options, identity::token, this::routes);
    presence = new Presence(options, identity::token, serving::url);
    controlling = new Controlling(options, recording.pools(), this::agent, presence::isDetaching);
    features.add(controlling);
    features.add(serving);
    features.add(new Managing(options, this, controlling.control(), presence::isDetaching));
    features.add(new SwallowedLog(Log::warn));
    report = new ReportAtExit(options, this);
    features.add(report);
    if (options.isGiven(Option.METRICS_ADDRESS)) {
      features.add(
          new MetricsPort(options.value(Option.METRICS_ADDRESS), identity::token, this::metrics));
    }
    if (options.isGiven(Option.CONFIG)) {
      Alerting alerts = new Alerting(this, controlling.control());
      alerting = alerts;
      configuring = new Configuring(options, document -> use(document, alerts));
      features.add(alerts);
      features.add(configuring);
    }
  }

  /** The channels come first, so that they hear of the changes that the same document makes. */
  private void use(Configuration document, Alerting alerts) {
    alerts.use(document.channels);
    recording.rename(document.names);
    diagnosis.configure(document.rules);
    controlling.control().configure(document.pools);
  }

  private synchronized MetricsRoutes metrics() {
    if (metrics == null) {
      metrics =
          new MetricsRoutes(this, alerting == null ? Collections::emptyList : alerting::deliveries);
    }
    return metrics;
  }

  /** Called once, at the first request. */
  private List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.add(DashboardRoute.route());
    routes.addAll(new ReadRoutes(this).all());
    routes.add(AdviceRoute.of(this));
    routes.addAll(new ChangeRoutes(controlling.control()).all());
    routes.add(metrics().guarded());
    return routes;
  }

  void start() {
    // The slowest steps, and ones that an early exit need not wait for.
    String unused = identity.token();
    if (configuring == null) {
      OwnClasses.initialize(Wiring.class, "alert", "config", "outbound");
    } else {
      OwnClasses.initialize(Wiring.class);
    }
    WarmUp.diagnosis(this, doctor);
    isWarm = true;
    features.start();
    WarmUp.requests(serving);
    publish();
  }

  void retryStart() {
    if (features.retryStart()) {
      publish();
    }
  }

  private void publish() {
    String url = serving.url();
    boolean open = presence.open();
    presence.tick();
    if (open && url != null) {
      Log.info("listening on " + url);
    }
  }

  void collect() {
    try {
      AgentThreads.keepRunning(
          () ->
              recording.run(
                  snapshot -> {
                    if (isWarm) {
                      features.tick(snapshot, doctor::examine);
                    }
                    presence.tick();
                  }));
    } catch (RuntimeException | Error failure) {
      collectorFailed = true;
      throw failure;
    }
  }

  /** For a shutdown that may never end. Its verdicts are not kept: a hook may yet read a future. */
  void reportUntilFinished() {
    report.writeUntilFinished(
        () -> {
          readConfigurationForReport();
          return recording.finalSnapshot().with(doctor.samples());
        },
        diagnosis::ifItEndedWith);
  }

  private void readConfigurationForReport() {
    if (configuring != null && options.isGiven(Option.REPORT)) {
      configuring.start();
    }
  }

  void finish(Supplier<Snapshot> last) {
    report.stopDrafts();
    readConfigurationForReport();
    features.finish(() -> last.get().with(doctor.samples()), diagnosis::accept);
  }

  @Override
  public AgentInfo agent() {
    List<String> degraded = new ArrayList<>(recording.degraded());
    if (collectorFailed) {
      degraded.add(
          "The collector has stopped, so rates, timings and findings are stale; stderr has the cause.");
    }
    if (!endsAfterHooks) {
      degraded.add(
          "This JVM lets the verdict at exit run only beside the application's shutdown hooks, not after them.");
    }
    degraded.addAll(options.problems());
    if (options.failedClosed()) {
      degraded.add(
          "Because of a bad option, the agent listens on loopback only and control is off.");
    }
    degraded.addAll(doctor.degraded());
    degraded.addAll(presence.degraded());
    degraded.addAll(features.degraded());
    return identity.describe(recording.hookErrors(), degraded);
  }

  @Override
  public Snapshot snapshot() {
    return recording.snapshot().with(doctor.samples());
  }

  @Override
  public List<Finding> findings(boolean withResolved) {
    return diagnosis.findings(withResolved);
  }

  @Override
  public Changes changes() {
    return controlling.control().changes();
  }

  @Override
  public List<String> tooEarly() {
    return diagnosis.tooEarly();
  }

  @Override
  public SizeAdvice advise(PoolSnapshot pool, double waitP95Millis) {
    return doctor.advise(pool, waitP95Millis);
  }

  @Override
  public void watch() {
    doctor.watch();
  }
}
