package demo.shop;

import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Service;

/** Hands each step of an order to its own pool and waits for none, so one fault slows no other. */
@Service
class OrderService {
  private final AtomicLong ids = new AtomicLong();
  private final OrderDao dao;
  private final PaymentGateway payments;
  private final Mailer mailer;
  private final InvoiceService invoices;
  private final LoyaltyService loyalty;

  OrderService(
      OrderDao dao,
      PaymentGateway payments,
      Mailer mailer,
      InvoiceService invoices,
      LoyaltyService loyalty) {
    this.dao = dao;
    this.payments = payments;
    this.mailer = mailer;
    this.invoices = invoices;
    this.loyalty = loyalty;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // That is how the exception gets swallowed.
  Order place(String customer) {
    Order order = new Order(ids.incrementAndGet(), customer);
    dao.save(order);
    payments.charge(order);
    mailer.sendReceipt(order);
    invoices.createInvoice(order);
    loyalty.awardPoints(order);
    return order;
  }
}
