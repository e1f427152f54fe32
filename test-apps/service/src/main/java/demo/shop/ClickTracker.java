package demo.shop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Reports a crawler's clicks, of which there are far too many. Its pool lasts as long as they do.
 */
@Component
class ClickTracker {
  private static final int CLICKS_PER_MILLISECOND = 100;

  private final Faults faults;

  ClickTracker(Faults faults) {
    this.faults = faults;
  }

  @EventListener
  void onSwitch(Faults.Switched change) {
    if (change.fault() == Fault.REJECTION_FLOOD && change.on()) {
      daemons("crawler-").newThread(this::trackCrawler).start();
    }
  }

  private void trackCrawler() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            SECONDS,
            new ArrayBlockingQueue<>(4000),
            daemons("clicks-"),
            new ThreadPoolExecutor.DiscardPolicy());
    while (faults.isOn(Fault.REJECTION_FLOOD)) {
      for (int click = 0; click < CLICKS_PER_MILLISECOND; click++) {
        pool.execute(this::reportClick);
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(1));
    }
    pool.shutdownNow();
  }

  void reportClick() {
    LockSupport.parkNanos(MILLISECONDS.toNanos(100));
  }

  private static CustomizableThreadFactory daemons(String prefix) {
    CustomizableThreadFactory threads = new CustomizableThreadFactory(prefix);
    threads.setDaemon(true);
    return threads;
  }
}
