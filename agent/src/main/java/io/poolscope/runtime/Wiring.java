package io.poolscope.runtime;

import io.poolscope.config.Configuration;
import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.config.UnmatchedEntries;
import io.poolscope.diagnose.Diagnosis;
import io.poolscope.log.Log;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.Changes;
import io.poolscope.model.Doubts;
import io.poolscope.model.Finding;
import io.poolscope.model.HistoryExcerpt;
import io.poolscope.model.Observations;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.Snapshot;
import io.poolscope.model.Tuning;
import io.poolscope.output.http.AdviceRoute;
import io.poolscope.output.http.ChangeRoutes;
import io.poolscope.output.http.DashboardRoute;
import io.poolscope.output.http.MetricsRoutes;
import io.poolscope.output.http.ReadRoutes;
import io.poolscope.output.http.Route;
import io.poolscope.output.http.TuningRoutes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins the recording, the diagnosis and the features. A new feature is one line here. */
final class Wiring implements Observations {
  final AgentFileKeeper agentFile;

  private final Options options;
  private final AgentIdentity identity;
  private final Measurement measurement;
  private final Diagnosis diagnosis = new Diagnosis();
  private final Features features = new Features();
  private final Doctor doctor;
  private final HttpFeature http;
  private final ControlFeature controlFeature;
  private final TuningFeature tuning;
  private final PeakHistoryFeature peaks;
  private final ReportAtExit report;
  private final boolean endsAfterHooks;
  private @Nullable AlertFeature alertFeature;
  private @Nullable ConfigurationFeature configuration;
  private @Nullable MetricsRoutes metrics;
  private volatile @Nullable UnmatchedEntries entries;
  private volatile List<PoolSnapshot> pools = Collections.emptyList();
  private volatile boolean collectorFailed;
  private volatile boolean isWarm;

  Wiring(Options options, String mode, Measurement measurement, boolean endsAfterHooks) {
    this.endsAfterHooks = endsAfterHooks;
    this.options = options;
    this.measurement = measurement;
    measurement.prepare();
    doctor = new Doctor(measurement, diagnosis);
    identity = new AgentIdentity(options, mode);
    http = new HttpFeature(options, identity::token, this::routes);
    agentFile = new AgentFileKeeper(options, identity::token, http::url);
    controlFeature =
        new ControlFeature(options, measurement.pools(), this::agent, agentFile::isDetaching);
    tuning = new TuningFeature(controlFeature.control(), measurement, this::snapshot, doctor);
    features.add(tuning);
    features.add(controlFeature);
    features.add(http);
    features.add(new JmxFeature(options, this, controlFeature.control(), agentFile::isDetaching));
    features.add(new SwallowedLog(Log::warn));
    features.add(new IncidentLogFeature(this));
    peaks = new PeakHistoryFeature(this, doctor);
    features.add(peaks);
    report = new ReportAtExit(options, this);
    features.add(report);
    if (options.isGiven(Option.INCIDENT_DIR)) {
      features.add(new IncidentDirFeature(options.value(Option.INCIDENT_DIR), this));
    }
    if (options.isGiven(Option.METRICS_ADDRESS)) {
      features.add(
          new MetricsPortFeature(
              options.value(Option.METRICS_ADDRESS), identity::token, this::metrics));
    }
    if (options.isGiven(Option.CONFIG)) {
      AlertFeature alerts =
          new AlertFeature(
              this, controlFeature.control(), tuning.tunings, !options.isOff(Option.PROXY));
      alertFeature = alerts;
      configuration = new ConfigurationFeature(options, document -> use(document, alerts));
      features.add(alerts);
      features.add(configuration);
    }
  }

  /** The channels come first, so that they hear of the changes that the same document makes. */
  private void use(Configuration document, AlertFeature alerts) {
    alerts.use(document.channels);
    entries = document.unmatched;
    measurement.rename(document.names);
    diagnosis.configure(document.rules);
    controlFeature.control().configure(document.pools);
    tuning.tunings.configure(document.pools, document.tunesPools);
  }

  private synchronized MetricsRoutes metrics() {
    if (metrics == null) {
      metrics =
          new MetricsRoutes(
              this, alertFeature == null ? Collections::emptyList : alertFeature::deliveries);
    }
    return metrics;
  }

  /** Called once, at the first request. */
  private List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.add(DashboardRoute.route());
    routes.addAll(new ReadRoutes(this).all());
    routes.add(AdviceRoute.of(this));
    routes.addAll(new ChangeRoutes(controlFeature.control()).all());
    routes.addAll(new TuningRoutes(tuning.tunings).all());
    routes.add(metrics().guarded());
    return routes;
  }

  void start() {
    // The slowest steps, and ones that an early exit need not wait for.
    String unused = identity.token();
    if (configuration == null) {
      OwnClasses.initialize(Wiring.class, "output.alert", "config", "outbound");
    } else {
      OwnClasses.initialize(Wiring.class);
    }
    WarmUp.diagnosis(this, doctor);
    isWarm = true;
    features.start();
    WarmUp.requests(http);
    publish();
  }

  void retryStart() {
    if (features.retryStart()) {
      publish();
    }
  }

  private void publish() {
    String url = http.url();
    boolean open = agentFile.open();
    agentFile.tick();
    if (open && url != null) {
      Log.info("listening on " + url);
    }
  }

  void collect() {
    try {
      AgentThreads.keepRunning(
          () ->
              measurement.run(
                  snapshot -> {
                    pools = snapshot.pools;
                    if (isWarm) {
                      features.tick(snapshot, doctor::examine);
                    }
                    agentFile.tick();
                  },
                  () -> features.sample(doctor::sampleBetweenTicks)));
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
          return measurement.finalSnapshot().with(doctor.samples());
        },
        diagnosis::ifItEndedWith);
  }

  private void readConfigurationForReport() {
    if (configuration != null && options.isGiven(Option.REPORT)) {
      configuration.start();
    }
  }

  void finish(Supplier<Snapshot> last) {
    report.stopDrafts();
    readConfigurationForReport();
    features.finish(() -> last.get().with(doctor.samples()), diagnosis::accept);
  }

  @Override
  public AgentInfo agent() {
    List<String> degraded = new ArrayList<>(measurement.degraded());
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
    degraded.addAll(agentFile.degraded());
    degraded.addAll(features.degraded());
    UnmatchedEntries configured = entries;
    return identity.describe(
        measurement.hookErrors(),
        degraded,
        configured == null
            ? Collections.emptyList()
            : configured.among(pools.stream().map(pool -> pool.name).collect(Collectors.toList())));
  }

  @Override
  public Snapshot snapshot() {
    return measurement.snapshot().with(doctor.samples());
  }

  @Override
  public List<Finding> findings(boolean withResolved) {
    return diagnosis.findings(withResolved);
  }

  @Override
  public long droppedIncidents() {
    return diagnosis.droppedIncidents();
  }

  @Override
  public int ignored() {
    return diagnosis.ignored();
  }

  @Override
  public Changes changes() {
    return controlFeature.control().changes();
  }

  @Override
  public List<Tuning> tunings() {
    return tuning.tunings.all();
  }

  @Override
  public List<HistoryExcerpt> earlierHistory() {
    return peaks.histories.excerpts();
  }

  @Override
  public Doubts doubts() {
    return diagnosis.doubts();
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
