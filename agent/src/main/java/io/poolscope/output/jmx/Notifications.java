package io.poolscope.output.jmx;

import io.poolscope.jvm.DeliveryQueue;
import io.poolscope.log.Log;
import io.poolscope.model.Change;
import io.poolscope.model.Finding;
import io.poolscope.output.incident.OpenIncidents;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import javax.management.JMException;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * The agent's notifications. Listeners are the application's code, and run on a thread of their
 * own.
 */
final class Notifications extends NotificationBroadcasterSupport {
  private static final String OPENED = "poolscope.incident.opened";
  private static final String RESOLVED = "poolscope.incident.resolved";
  private static final String CHANGED = "poolscope.change";
  private static final int MAX_WAITING = 1000;

  private final ObjectName source;
  private final DeliveryQueue<Event> waiting;
  private final OpenIncidents incidents = new OpenIncidents();

  /** Guarded by this. A dropped event leaves a gap. */
  private long sequence;

  private volatile boolean hasHadListener;

  Notifications(ObjectName source, ThreadFactory threads) {
    super(
        new MBeanNotificationInfo(
            new String[] {OPENED, RESOLVED, CHANGED},
            Notification.class.getName(),
            "An incident has opened or resolved, or a pool was changed. The user data has it."));
    this.source = source;
    this.waiting = new DeliveryQueue<>(threads, MAX_WAITING, this::send);
  }

  @Override
  public void addNotificationListener(
      NotificationListener listener,
      @Nullable NotificationFilter filter,
      @Nullable Object handback) {
    hasHadListener = true;
    super.addNotificationListener(listener, filter, handback);
  }

  /** Once a tick. The findings include the resolved ones. */
  void follow(List<Finding> findings) {
    incidents.follow(findings);
    incidents.ended.forEach(incident -> announce(RESOLVED, new FindingData(incident), null));
    incidents.opened.forEach(incident -> announce(OPENED, new FindingData(incident), null));
  }

  void changed(Change change) {
    announce(CHANGED, null, new ChangeData(change, false));
  }

  long dropped() {
    return waiting.dropped();
  }

  void flush() throws InterruptedException {
    waiting.flush();
  }

  private synchronized void announce(
      String type, @Nullable FindingData finding, @Nullable ChangeData change) {
    if (hasHadListener) {
      waiting.add(new Event(type, ++sequence, finding, change));
    }
  }

  private void send(Event event) {
    try {
      Notification notification =
          new Notification(event.type, source, event.number, event.timeMillis, event.message());
      notification.setUserData(
          new StandardMBean(event, EventMXBean.class, true)
              .getAttribute(event.finding != null ? "Finding" : "Change"));
      sendNotification(notification);
    } catch (JMException | RuntimeException | Error failure) {
      Log.debug("A JMX notification was not delivered", failure);
    }
  }

  private static final class Event implements EventMXBean {
    final String type;
    final long number;
    final long timeMillis = System.currentTimeMillis();
    final @Nullable FindingData finding;
    private final @Nullable ChangeData change;

    Event(String type, long number, @Nullable FindingData finding, @Nullable ChangeData change) {
      this.type = type;
      this.number = number;
      this.finding = finding;
      this.change = change;
    }

    String message() {
      return finding != null
          ? finding.getSeverity() + " " + finding.getId() + ": " + finding.getSummary()
          : Objects.requireNonNull(change).getSummary();
    }

    @Override
    public @Nullable FindingData getFinding() {
      return finding;
    }

    @Override
    public @Nullable ChangeData getChange() {
      return change;
    }
  }
}
