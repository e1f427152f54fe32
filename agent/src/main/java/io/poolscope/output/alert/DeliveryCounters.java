package io.poolscope.output.alert;

import java.util.concurrent.atomic.AtomicLong;

/** The counters of one type of channel. They outlive any edit of the configuration. */
final class DeliveryCounters {
  final AtomicLong delivered = new AtomicLong();
  final AtomicLong failed = new AtomicLong();
  final AtomicLong dropped = new AtomicLong();
}
