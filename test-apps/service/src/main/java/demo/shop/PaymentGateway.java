package demo.shop;

import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.web.client.RestClient;

@Service
class PaymentGateway {
  private final RestClient provider;

  PaymentGateway(Downstream downstream) {
    provider = downstream.client();
  }

  @Async("paymentExecutor")
  public void charge(Order order) {
    provider.post().uri("/payments/{id}", order.id()).retrieve().toBodilessEntity();
  }
}
