package demo.shop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Component;

@Component
class InvoiceRenderer {
  public String render(Order order) {
    return "Invoice " + order.id() + " for " + order.customer();
  }

  @Async("invoiceExecutor")
  public Future<String> renderLater(Order order) {
    return CompletableFuture.completedFuture(render(order));
  }
}
