package demo.shop;

import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

@Service
class InvoiceService {
  private static final Logger log = LoggerFactory.getLogger(InvoiceService.class);

  private final Map<Order, Future<String>> awaited = new ConcurrentHashMap<>();
  private final InvoiceRenderer renderer;
  private final Faults faults;

  InvoiceService(InvoiceRenderer renderer, Faults faults) {
    this.renderer = renderer;
    this.faults = faults;
  }

  @Async("invoiceExecutor")
  public void createInvoice(Order order) {
    String text = faults.isOn(Fault.STARVED_POOL) ? awaitRendering(order) : renderer.render(order);
    log.debug("created {}", text);
  }

  /** Nothing else would end the deadlock. */
  @EventListener
  public void releaseWorkers(Faults.Switched change) {
    if (change.fault() == Fault.STARVED_POOL && !change.on()) {
      awaited.values().forEach(rendering -> rendering.cancel(false));
    }
  }

  private String awaitRendering(Order order) {
    Future<String> rendering = renderer.renderLater(order);
    awaited.put(order, rendering);
    try {
      // The fault may have gone off before releaseWorkers could see this future.
      return faults.isOn(Fault.STARVED_POOL) ? rendering.get() : renderer.render(order);
    } catch (CancellationException released) {
      return renderer.render(order);
    } catch (InterruptedException shopClosing) {
      Thread.currentThread().interrupt();
      return renderer.render(order);
    } catch (ExecutionException e) {
      throw new IllegalStateException("cannot render invoice " + order.id(), e);
    } finally {
      awaited.remove(order);
    }
  }
}
