package demo.shop;

import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

@Service
class LoyaltyService {
  private static final int POINTS_AN_ORDER = 10;

  private final Faults faults;

  LoyaltyService(Faults faults) {
    this.faults = faults;
  }

  /** Spring logs the failure of a void method. That of one with a future is left to its reader. */
  @Async("loyaltyExecutor")
  public CompletableFuture<Integer> awardPoints(Order order) {
    if (faults.isOn(Fault.SWALLOWED_EXCEPTION)) {
      throw new IllegalStateException("no loyalty account for " + order.customer());
    }
    return CompletableFuture.completedFuture(POINTS_AN_ORDER);
  }
}
