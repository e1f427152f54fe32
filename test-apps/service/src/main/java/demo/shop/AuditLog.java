package demo.shop;

import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

@Component
class AuditLog {
  private static final Logger log = LoggerFactory.getLogger(AuditLog.class);

  private final LongAdder views = new LongAdder();

  @Async("auditExecutor")
  public void recordView(long product) {
    views.increment();
    log.debug("product {} was viewed", product);
  }

  @Scheduled(fixedRate = 1000)
  public void reportViews() {
    log.debug("{} views in the last second", views.sumThenReset());
  }
}
