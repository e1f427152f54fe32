package io.poolscope.output.alert;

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
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands events to the configured channels. Only {@link #flush} ever waits for one. */
public final class Alerts implements AutoCloseable {
  private static final long FLUSH_NANOS = SECONDS.toNanos(1);

  private final Supplier<DeliveryAttempt> attempts;
  private final ThreadFactory threads;
  private final Map<Channel.Type, DeliveryCounters> deliveries = new ConcurrentHashMap<>();
  private volatile List<ChannelSender> senders = Collections.emptyList();
  private @Nullable PoolLifecycleEvents poolEvents;

  public Alerts(Supplier<DeliveryAttempt> attempts, ThreadFactory threads) {
    this.attempts = attempts;
    this.threads = threads;
  }

  /** Unless the JVM has just started, the pools of the next snapshot do not count as created. */
  public synchronized void use(List<Channel> channels, boolean atJvmStart) {
    List<ChannelSender> unused = new ArrayList<>(senders);
    List<ChannelSender> next = new ArrayList<>();
    for (Channel channel : channels) {
      ChannelSender kept = takeOver(unused, channel);
      DeliveryCounters counters =
          deliveries.computeIfAbsent(channel.type, type -> new DeliveryCounters());
      next.add(kept != null ? kept : new ChannelSender(channel, attempts.get(), counters, threads));
    }
    senders = next;
    unused.forEach(ChannelSender::close);
    // The same document may rename pools, which would look like new ones.
    boolean wanted = channels.stream().anyMatch(each -> each.topics.contains(Channel.Topic.POOLS));
    poolEvents = wanted ? new PoolLifecycleEvents(atJvmStart) : null;
  }

  private static @Nullable ChannelSender takeOver(List<ChannelSender> unused, Channel channel) {
    for (int i = 0; i < unused.size(); i++) {
      if (unused.get(i).adopt(channel)) {
        return unused.remove(i);
      }
    }
    return null;
  }

  public synchronized void observe(Snapshot snapshot, List<Finding> findings) {
    List<AlertEvent> lives =
        poolEvents == null ? Collections.emptyList() : poolEvents.changes(snapshot);
    for (ChannelSender channelSender : senders) {
      lives.forEach(event -> channelSender.tell(Channel.Topic.POOLS, event, event.headline));
      channelSender.observe(findings, snapshot.timeMillis);
      channelSender.dispatch();
    }
  }

  /** It leaves with the next snapshot. Only an application that keeps tuning a pool is silenced. */
  public void changed(Change change) {
    AlertEvent event = AlertEvent.changed(change);
    String subject =
        change.author.source == ChangeSource.APPLICATION ? "CHANGED " + change.pool : null;
    for (ChannelSender channelSender : senders) {
      if (change.author.source != ChangeSource.TUNE || !channelSender.isChat()) {
        channelSender.tell(Channel.Topic.CHANGES, event, subject);
      }
    }
  }

  /** A chat gets this in place of a trial's steps. */
  public void tuned(String pool, String summary) {
    AlertEvent event = AlertEvent.tuned(pool, summary, System.currentTimeMillis());
    senders.stream()
        .filter(ChannelSender::isChat)
        .forEach(chat -> chat.tell(Channel.Topic.CHANGES, event, null));
  }

  public List<Deliveries> deliveries() {
    List<Deliveries> all = new ArrayList<>();
    new TreeMap<>(deliveries)
        .forEach(
            (type, counters) ->
                all.add(
                    new Deliveries(
                        type.id(),
                        counters.delivered.get(),
                        counters.failed.get(),
                        counters.dropped.get())));
    return all;
  }

  /** One sentence for each channel whose last delivery failed. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    for (ChannelSender channelSender : senders) {
      String problem = channelSender.problem();
      if (problem != null) {
        problems.add(problem);
      }
    }
    return problems;
  }

  /** Gives what is still waiting one second in all. */
  public void flush() {
    long deadline = System.nanoTime() + FLUSH_NANOS;
    senders.forEach(ChannelSender::hurry);
    senders.forEach(channelSender -> channelSender.awaitEmpty(deadline));
  }

  @Override
  public void close() {
    senders.forEach(ChannelSender::close);
  }
}
