package io.poolscope.runtime;

import io.poolscope.config.Channel;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.Control;
import io.poolscope.model.Deliveries;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.model.Tuner;
import io.poolscope.output.alert.Alerts;
import io.poolscope.output.alert.DeliveryAttempt;
import io.poolscope.output.alert.SendingJvm;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The configuration's alerts. Nothing of them is loaded until it names a channel. */
final class AlertFeature implements Feature {
  /** A configuration that arrives this early counts as there from the start. */
  private static final long START_MILLIS = 5000;

  private final Observations seen;
  private final Control control;
  private final Tuner tuner;
  private final boolean usesProxy;
  private volatile @Nullable Alerts alerts;
  private volatile long observedMillis;

  AlertFeature(Observations seen, Control control, Tuner tuner, boolean usesProxy) {
    this.usesProxy = usesProxy;
    this.tuner = tuner;
    this.seen = seen;
    this.control = control;
  }

  @Override
  public String name() {
    return "Sending alerts";
  }

  /** Only the thread that watches the configuration calls it. */
  void use(List<Channel> channels) {
    Alerts running = alerts;
    if (running != null) {
      running.use(channels, false);
    } else if (!channels.isEmpty()) {
      AgentInfo agent = seen.agent();
      SendingJvm sender = new SendingJvm(agent.app, agent.pid);
      running = new Alerts(() -> new DeliveryAttempt(sender, usesProxy), new AgentThreads("alert"));
      running.use(channels, agent.mode.equals("premain") && observedMillis < START_MILLIS);
      control.subscribe(running::changed);
      tuner.subscribe(running::tuned);
      alerts = running;
    }
  }

  @Override
  public void tick(Snapshot snapshot) {
    observedMillis = snapshot.observedMillis;
    Alerts running = alerts;
    if (running != null) {
      running.observe(snapshot, seen.findings(false));
    }
  }

  List<Deliveries> deliveries() {
    Alerts running = alerts;
    return running == null ? Collections.emptyList() : running.deliveries();
  }

  @Override
  public List<String> degraded() {
    Alerts running = alerts;
    return running == null ? Collections.emptyList() : running.problems();
  }

  @Override
  public void finish(Snapshot last) {
    tick(last);
    Alerts running = alerts;
    if (running != null) {
      running.flush();
      running.close();
    }
  }
}
