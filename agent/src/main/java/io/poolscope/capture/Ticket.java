package io.poolscope.capture;

/**
 * Says that a submission's wait is timed. One serves every such task of a type, so none is
 * allocated.
 */
final class Ticket {
  final TaskTypeCounters type;
  final int shift;

  Ticket(TaskTypeCounters type, int shift) {
    this.type = type;
    this.shift = shift;
  }
}
