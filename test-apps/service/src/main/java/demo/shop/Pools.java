package demo.shop;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.MDC;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** The pools behind the shop's {@code @Async} methods. */
@Configuration(proxyBeanMethods = false)
class Pools {
  private static final int ENOUGH_MAIL_THREADS = 8;
  private static final int TOO_FEW_MAIL_THREADS = 2;

  private final ThreadPoolTaskExecutor mail = pool("mail-", ENOUGH_MAIL_THREADS);

  /** Many more threads than the database has connections. */
  @Bean
  ThreadPoolTaskExecutor orderExecutor() {
    return pool("order-", 16);
  }

  @Bean
  ThreadPoolTaskExecutor paymentExecutor() {
    return pool("payment-", 4);
  }

  @Bean
  ThreadPoolTaskExecutor mailExecutor() {
    return mail;
  }

  /** With one thread, the first task that waits for another starves the pool, at any rate. */
  @Bean
  ThreadPoolTaskExecutor invoiceExecutor() {
    return pool("invoice-", 1);
  }

  @Bean
  ThreadPoolTaskExecutor loyaltyExecutor() {
    return pool("loyalty-", 2);
  }

  @Bean
  ThreadPoolTaskExecutor auditExecutor() {
    ThreadPoolTaskExecutor pool = pool("audit-", 2);
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    return pool;
  }

  @EventListener
  void sizeMailPool(Faults.Switched change) {
    if (change.fault() == Fault.SMALL_POOL) {
      int threads = change.on() ? TOO_FEW_MAIL_THREADS : ENOUGH_MAIL_THREADS;
      // Core may never pass max, and someone else may have resized the pool since.
      mail.setMaxPoolSize(Math.max(threads, mail.getThreadPoolExecutor().getMaximumPoolSize()));
      mail.setCorePoolSize(threads);
      mail.setMaxPoolSize(threads);
    }
  }

  private static ThreadPoolTaskExecutor pool(String threadPrefix, int threads) {
    ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
    pool.setThreadNamePrefix(threadPrefix);
    pool.setCorePoolSize(threads);
    pool.setMaxPoolSize(threads);
    pool.setQueueCapacity(5000);
    pool.setTaskDecorator(Pools::withSubmittersLogContext);
    // Otherwise closing the shop waits for running tasks, and a starved one never ends.
    pool.setAcceptTasksAfterContextClose(true);
    return pool;
  }

  private static Runnable withSubmittersLogContext(Runnable task) {
    Map<String, String> context = Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
    return () -> {
      MDC.setContextMap(context);
      try {
        task.run();
      } finally {
        MDC.clear();
      }
    };
  }
}
