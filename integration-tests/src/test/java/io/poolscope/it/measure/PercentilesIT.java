package io.poolscope.it.measure;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;

import demo.load.QueueKind;
import demo.load.TimedWork;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.NeedsTheCores;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.Map;
import java.util.TreeMap;

/**
 * The p99 of 400 short tasks hangs on a few of them, and a worker that loses its core between the
 * task's clock and the agent's would be enough to move it.
 */
@NeedsTheCores
class PercentilesIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void percentilesHoldOnEachQueue(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    Map<QueueKind, Case> work = new TreeMap<>();
    for (QueueKind kind : QueueKind.values()) {
      work.put(kind, host.create(TimedWork.class, kind, kind));
    }
    host.attachIfAbsent();
    work.values().forEach(each -> each.call("submit"));

    work.forEach(
        (kind, each) -> {
          TimingsIT.awaitClose(host, kind.name(), "runTime", each.call("runTime"));
          // A hand-off takes microseconds, of which the two clocks see different parts.
          if (kind != QueueKind.SYNCHRONOUS) {
            TimingsIT.awaitClose(host, kind.name(), "queueWait", each.call("queueWait"));
          }
        });
  }
}
