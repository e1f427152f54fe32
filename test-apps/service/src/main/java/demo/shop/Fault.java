package demo.shop;

import java.util.List;
import java.util.Locale;

/**
 * What can go wrong in the shop. Each fault but the last troubles one pool and leaves the others
 * healthy.
 */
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
  SMALL_POOL,
  /** {@link ClickTracker#reportClick} is asked for up to 100,000 times a second, and discarded. */
  REJECTION_FLOOD,
  /** {@link CatalogCache} fills the heap to 90%, so give the shop an -Xmx of its own. */
  FULL_HEAP;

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
