package demo.shop;

import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Product images, which are kept only while the fault is on. */
@Component
class CatalogCache {
  private static final Logger log = LoggerFactory.getLogger(CatalogCache.class);
  private static final int IMAGE_BYTES = 16 * 1024 - 16;
  private static final int FULL_PERCENT = 90;

  private final List<byte[]> images = new ArrayList<>();

  @EventListener
  synchronized void onSwitch(Faults.Switched change) {
    if (change.fault() == Fault.FULL_HEAP) {
      images.clear();
      if (change.on()) {
        loadImages();
      }
    }
  }

  private void loadImages() {
    long max = Runtime.getRuntime().maxMemory();
    long used = usedAfterCollection();
    while (used * 100 < max * FULL_PERCENT) {
      for (long left = max * FULL_PERCENT / 100 - used; left >= 0; left -= IMAGE_BYTES) {
        images.add(new byte[IMAGE_BYTES]);
      }
      used = usedAfterCollection();
    }
    log.warn("{} images are cached, and the heap is {}% full", images.size(), used * 100 / max);
  }

  private static long usedAfterCollection() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
