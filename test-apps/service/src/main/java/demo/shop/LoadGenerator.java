package demo.shop;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Places orders at a steady rate. One thread is enough, since an order is accepted at once. */
@Component
class LoadGenerator {
  private static final Logger log = LoggerFactory.getLogger(LoadGenerator.class);
  private static final int MAX_RATE = 10_000;
  private static final int CUSTOMERS = 100;
  private static final long IDLE_NANOS = Duration.ofMillis(200).toNanos();

  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();
  private volatile int rate;

  LoadGenerator(ShopOptions options) {
    setRate(options.rate());
  }

  final void setRate(int rate) {
    if (rate < 0 || rate > MAX_RATE) {
      throw new IllegalArgumentException("the rate must be 0 to " + MAX_RATE + ", not " + rate);
    }
    this.rate = rate;
  }

  String summary() {
    return "rate=" + rate + " sent=" + sent + " failed=" + failed;
  }

  /** Returns when the time is up. */
  void run(String url, Duration duration) throws InterruptedException {
    SimpleClientHttpRequestFactory requests = new SimpleClientHttpRequestFactory();
    requests.setReadTimeout(Duration.ofSeconds(10));
    RestClient shop = RestClient.builder().requestFactory(requests).baseUrl(url).build();

    long start = System.nanoTime();
    long due = 0;
    while (due < duration.toNanos()) {
      int current = rate;
      if (current > 0) {
        placeOrder(shop);
      }
      long elapsed = System.nanoTime() - start;
      // Lost time is not made up for: a burst after a pause would look like a backlog.
      due = Math.max(elapsed, due + (current > 0 ? 1_000_000_000L / current : IDLE_NANOS));
      TimeUnit.NANOSECONDS.sleep(due - elapsed);
    }
  }

  private void placeOrder(RestClient shop) {
    String customer = "customer-" + sent.incrementAndGet() % CUSTOMERS;
    try {
      shop.post()
          .uri("/orders")
          .header(SignInFilter.USER_HEADER, customer)
          .retrieve()
          .toBodilessEntity();
    } catch (RestClientException e) {
      if (failed.incrementAndGet() == 1) {
        log.warn("an order failed, and later failures are only counted: {}", e.getMessage());
      }
    }
  }
}
