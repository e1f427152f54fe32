package demo.names;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** Two of Spring's beans that inherit one asynchronous method. */
public final class InheritedHandlers {
  public InheritedHandlers(String pool) {
    AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    context.registerBean(
        "taskExecutor",
        Executor.class,
        () -> Executors.newFixedThreadPool(1, work -> new Thread(work, pool)));
    context.register(Asynchronous.class, SmsHandler.class, MailHandler.class);
    context.refresh();
    context.getBean(SmsHandler.class).handle();
    context.getBean(MailHandler.class).handle();
    context.getBean(MailHandler.class).handle();
  }

  @EnableAsync
  public static class Asynchronous {}

  public abstract static class Handler {
    @Async
    public void handle() {}
  }

  public static class SmsHandler extends Handler {}

  public static class MailHandler extends Handler {}
}
