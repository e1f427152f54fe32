package demo.quiet;

import com.google.common.eventbus.AsyncEventBus;
import com.google.common.eventbus.EventBus;
import com.google.common.eventbus.Subscribe;
import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The application's work, which a library wraps and submits, and a full pool discards. */
public final class LostEvents {
  public LostEvents(String name) {
    EventBus bus =
        new AsyncEventBus(
            new ThreadPoolExecutor(
                1,
                1,
                60,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                Pools.threads(name),
                new ThreadPoolExecutor.DiscardPolicy()));
    bus.register(this);
    Traffic.every(50, () -> bus.post("order"));
  }

  @Subscribe
  public void sendReceipt(String order) {
    Waits.sleep(200);
  }
}
