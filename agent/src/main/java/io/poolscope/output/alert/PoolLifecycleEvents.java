package io.poolscope.output.alert;

import io.poolscope.model.Instances;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells from successive snapshots which pools began and ended. */
final class PoolLifecycleEvents {
  private Map<String, Instances> before = new HashMap<>();
  private boolean counted;

  /** With no pool known to be older, those of the first snapshot are new. */
  PoolLifecycleEvents(boolean fromTheStart) {
    counted = fromTheStart;
  }

  List<AlertEvent> changes(Snapshot snapshot) {
    List<AlertEvent> events = new ArrayList<>();
    Map<String, Instances> now = new HashMap<>();
    for (PoolSnapshot pool : snapshot.pools) {
      // Until it has a thread or a task, a pool's name is a guess.
      boolean used =
          pool.tasks.submitted > 0 || (pool.threads.largest != null && pool.threads.largest > 0);
      if (!used) {
        continue;
      }
      now.put(pool.name, pool.instances);
      Instances earlier = before.get(pool.name);
      boolean created = pool.instances.created > (earlier == null ? 0 : earlier.created);
      boolean ended = ended(pool.instances) > (earlier == null ? 0 : ended(earlier));
      if (counted && ended) {
        events.add(AlertEvent.ended(pool, snapshot.timeMillis));
      }
      if (counted && created) {
        // Where both happened, the last word says whether it runs now.
        int place = ended && pool.instances.running == 0 ? events.size() - 1 : events.size();
        events.add(place, AlertEvent.created(pool, snapshot.timeMillis));
      }
    }
    before = now;
    counted = true;
    return events;
  }

  private static int ended(Instances instances) {
    return instances.created - instances.running - instances.stopping;
  }
}
