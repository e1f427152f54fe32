package demo.harm;

import demo.Pools;
import demo.Waits;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;

/** Submits tasks inside a span, which OpenTelemetry's agent carries over to the worker. */
public final class TracedTasks {
  private final ThreadPoolExecutor pool;
  private final LongAdder traced = new LongAdder();

  public TracedTasks(String name) {
    pool = Pools.fixed(name, 2);
  }

  /** Returns how many tasks ran in their submitter's span. */
  public long run(int tasks) {
    for (int i = 0; i < tasks; i++) {
      Span span = GlobalOpenTelemetry.getTracer("demo").spanBuilder("request").startSpan();
      String id = span.getSpanContext().getSpanId();
      try (Scope inSpan = span.makeCurrent()) {
        pool.execute(() -> countIfIn(id));
      }
      span.end();
    }
    Waits.untilCompleted(pool, tasks);
    return traced.sum();
  }

  private void countIfIn(String spanId) {
    if (Span.current().getSpanContext().isValid()
        && Span.current().getSpanContext().getSpanId().equals(spanId)) {
      traced.increment();
    }
  }
}
