package io.poolscope.alert;

import java.util.concurrent.atomic.AtomicLong;

/** The counters of one type of channel. They outlive any edit of the configuration. */
final class Tally {
  final AtomicLong delivered = new AtomicLong();
  final AtomicLong failed = new AtomicLong();
  final AtomicLong dropped = new AtomicLong();
}
