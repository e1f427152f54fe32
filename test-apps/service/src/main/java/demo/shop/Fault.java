package demo.shop;

import java.util.List;
import java.util.Locale;

/** What can go wrong in the shop. Each fault troubles one pool and leaves the others healthy. */
enum Fault {
  /** {@link PaymentGateway#charge} waits for a slow provider. */
  SLOW_DOWNSTREAM,
  /** {@link OrderDao#save} waits for connections that a slow query holds. */
  EXHAUSTED_CONNECTIONS,
  /** {@link LoyaltyService#awardPoints} fails into a future that nobody reads. */
  SWALLOWED_EXCEPTION,
  /** {@link SignInFilter#signIn} leaves the user on Tomcat's thread. */
  LEAKED_USER,
  /** {@link InvoiceService#createInvoice} waits for a task that is queued behind it. */
  STARVED_POOL,
  /** {@link Mailer#sendReceipt} has too few threads. The only fault that a resize cures. */
  SMALL_POOL;

  static Fault named(String name) {
    for (Fault fault : values()) {
      if (fault.toString().equals(name)) {
        return fault;
      }
    }
    throw new IllegalArgumentException("no such fault; there are " + List.of(values()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
