package demo.kinds;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** A Spring context with annotated methods. It uses nothing that differs between 5 and 6. */
public final class SpringTasks {
  private final Mailer mailer =
      new AnnotationConfigApplicationContext(Beans.class).getBean(Mailer.class);

  public void send(int tasks) {
    for (int i = 0; i < tasks; i++) {
      mailer.send();
    }
  }

  public void fail() throws InterruptedException {
    mailer.bounce();
    Work.awaitDone(mailer.verify());
    Work.read(mailer.verify());
  }

  /** The application. */
  public static class Mailer {
    @Async("mailExecutor")
    public void send() {}

    @Async("mailExecutor")
    public void bounce() {
      throw new IllegalStateException("no such mailbox");
    }

    @Async("mailExecutor")
    public CompletableFuture<String> verify() {
      throw new IllegalArgumentException("no such domain");
    }

    @Scheduled(fixedDelay = 200)
    public void flush() {}

    @Scheduled(cron = "* * * * * *")
    public void expire() {
      throw new IllegalStateException("no such list");
    }
  }

  /** Its wiring. */
  @Configuration(proxyBeanMethods = false)
  @EnableAsync
  @EnableScheduling
  public static class Beans {
    @Bean
    public Mailer mailer() {
      return new Mailer();
    }

    @Bean
    public ThreadPoolTaskExecutor mailExecutor() {
      ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
      pool.setTaskDecorator(Audited::new);
      // Needless and common: Spring initialises the bean again, and so makes a second pool.
      pool.initialize();
      return pool;
    }

    @Bean
    public ThreadPoolTaskScheduler taskScheduler() {
      return new ThreadPoolTaskScheduler();
    }
  }

  /** A wrapper that no look at its fields can see through. */
  private static final class Audited implements Runnable {
    private final List<Runnable> steps;

    Audited(Runnable task) {
      steps = Collections.singletonList(task);
    }

    @Override
    public void run() {
      steps.forEach(Runnable::run);
    }
  }
}
