package demo.frameworks;

import java.io.IOException;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.web.embedded.netty.NettyReactiveWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** WebFlux on Netty, with one handler that blocks its event loop and one that does not. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration(exclude = DataSourceAutoConfiguration.class)
@RestController
public class FluxShop {
  private final Warehouse warehouse = new Warehouse();

  FluxShop() throws IOException {}

  public static void main(String[] args) {
    Services.start(new SpringApplicationBuilder(FluxShop.class).web(WebApplicationType.REACTIVE));
  }

  /** Tomcat is on the class path too, and would be preferred. */
  @Bean
  static NettyReactiveWebServerFactory netty() {
    return new NettyReactiveWebServerFactory();
  }

  @GetMapping("/blocking")
  Mono<String> blocking(int millis) throws IOException {
    return Mono.just(warehouse.ask(millis));
  }

  @GetMapping("/offloaded")
  Mono<String> offloaded(int millis) {
    return Mono.fromCallable(() -> warehouse.ask(millis)).subscribeOn(Schedulers.boundedElastic());
  }
}
