package demo.roots;

import com.google.common.util.concurrent.RateLimiter;
import demo.Traffic;

/** Workers that share Guava's rate limiter. */
public final class RateLimited {
  private final RateLimiter limiter;

  public RateLimited(String name, int perSecond) {
    limiter = RateLimiter.create(perSecond);
    Traffic.serve(name, 4, this::sendSms);
  }

  private double sendSms() {
    return limiter.acquire();
  }
}
