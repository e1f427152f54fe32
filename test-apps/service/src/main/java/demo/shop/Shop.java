package demo.shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.web.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/**
 * A shop that places orders with itself for a while, and then ends. It is healthy unless a {@link
 * Fault} is on. {@link ShopOptions} has its options, and {@link ControlRoutes} changes them live.
 */
@SpringBootApplication(proxyBeanMethods = false)
@EnableAsync
@EnableScheduling
@EnableConfigurationProperties(ShopOptions.class)
public class Shop {
  private Shop() {}

  public static void main(String[] args) throws InterruptedException {
    try (ConfigurableApplicationContext context = SpringApplication.run(Shop.class, args)) {
      ShopOptions options = context.getBean(ShopOptions.class);
      Faults faults = context.getBean(Faults.class);
      options.faults().forEach(fault -> faults.set(fault, true));

      int port = ((WebServerApplicationContext) context).getWebServer().getPort();
      String url = "http://127.0.0.1:" + port;
      System.out.println("ready " + url);

      LoadGenerator load = context.getBean(LoadGenerator.class);
      load.run(url, options.duration());
      System.out.println("done " + load.summary());
    }
  }
}
