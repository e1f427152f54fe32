package demo.shop;

import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.web.client.RestClient;

@Service
class Mailer {
  private final RestClient relay;

  Mailer(Downstream downstream) {
    relay = downstream.client();
  }

  /** Takes 150 ms however many are sent at once, so two threads send 13 a second. */
  @Async("mailExecutor")
  public void sendReceipt(Order order) {
    relay.post().uri("/mail/{id}", order.id()).retrieve().toBodilessEntity();
  }
}
