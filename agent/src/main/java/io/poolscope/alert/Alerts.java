package io.poolscope.alert;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.config.Channel;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Deliveries;
import io.poolscope.model.Finding;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Hands events to the configured channels. Only {@link #flush} ever waits for one. */
public final class Alerts implements AutoCloseable {
  private static final long FLUSH_NANOS = SECONDS.toNanos(1);

  private final Sender sender;
  private final ThreadFactory threads;
  private final Map<Channel.Type, Tally> tallies = new ConcurrentSkipListMap<>();
  private volatile List<Courier> couriers = Collections.emptyList();
  private @Nullable PoolCensus census;

  public Alerts(Sender sender, ThreadFactory threads) {
    this.sender = sender;
    this.threads = threads;
  }

  /** Unless the JVM has just started, the pools of the next snapshot do not count as created. */
  public synchronized void use(List<Channel> channels, boolean atJvmStart) {
    List<Courier> unused = new ArrayList<>(couriers);
    List<Courier> next = new ArrayList<>();
    for (Channel channel : channels) {
      Courier kept = takeOver(unused, channel);
      Tally tally = tallies.computeIfAbsent(channel.type, type -> new Tally());
      next.add(kept != null ? kept : new Courier(channel, sender, tally, threads));
    }
    couriers = next;
    unused.forEach(Courier::close);
    // The same document may rename pools, which would look like new ones.
    boolean wanted = channels.stream().anyMatch(each -> each.topics.contains(Channel.Topic.POOLS));
    census = wanted ? new PoolCensus(atJvmStart) : null;
  }

  private static @Nullable Courier takeOver(List<Courier> unused, Channel channel) {
    for (int i = 0; i < unused.size(); i++) {
      if (unused.get(i).adopt(channel)) {
        return unused.remove(i);
      }
    }
    return null;
  }

  public synchronized void observe(Snapshot snapshot, List<Finding> findings) {
    List<Event> lives = census == null ? Collections.emptyList() : census.changes(snapshot);
    for (Courier courier : couriers) {
      lives.forEach(event -> courier.tell(Channel.Topic.POOLS, event, event.headline));
      courier.observe(findings, snapshot.timeMillis);
      courier.dispatch();
    }
  }

  /** It leaves with the next snapshot. Only an application that keeps tuning a pool is silenced. */
  public void changed(Change change) {
    Event event = Event.changed(change);
    String subject =
        change.author.source == ChangeSource.APPLICATION ? "CHANGED " + change.pool : null;
    couriers.forEach(courier -> courier.tell(Channel.Topic.CHANGES, event, subject));
  }

  public List<Deliveries> deliveries() {
    List<Deliveries> all = new ArrayList<>();
    tallies.forEach(
        (type, tally) ->
            all.add(
                new Deliveries(
                    type.id(), tally.delivered.get(), tally.failed.get(), tally.dropped.get())));
    return all;
  }

  /** One sentence for each channel whose last delivery failed. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    for (Courier courier : couriers) {
      String problem = courier.problem();
      if (problem != null) {
        problems.add(problem);
      }
    }
    return problems;
  }

  /** Gives what is still waiting one second in all. */
  public void flush() {
    long deadline = System.nanoTime() + FLUSH_NANOS;
    couriers.forEach(Courier::hurry);
    couriers.forEach(courier -> courier.awaitEmpty(deadline));
  }

  @Override
  public void close() {
    couriers.forEach(Courier::close);
  }
}
