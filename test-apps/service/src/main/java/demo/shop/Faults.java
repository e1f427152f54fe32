package demo.shop;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Which faults are on. */
@Component
class Faults {
  /** Published once a switch has taken effect. */
  record Switched(Fault fault, boolean on) {}

  private static final Logger log = LoggerFactory.getLogger(Faults.class);

  private final Set<Fault> active = ConcurrentHashMap.newKeySet();
  private final ApplicationEventPublisher events;

  Faults(ApplicationEventPublisher events) {
    this.events = events;
  }

  boolean isOn(Fault fault) {
    return active.contains(fault);
  }

  synchronized void set(Fault fault, boolean on) {
    if (on ? active.add(fault) : active.remove(fault)) {
      log.info("{} is {}", fault, on ? "on" : "off");
      events.publishEvent(new Switched(fault, on));
    }
  }
}
