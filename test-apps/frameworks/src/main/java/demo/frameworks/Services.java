package demo.frameworks;

import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.web.context.WebServerApplicationContext;

/** Starts a Spring Boot service on a free port of the loopback address, and prints that port. */
final class Services {
  private Services() {}

  static void start(SpringApplicationBuilder service) {
    WebServerApplicationContext context =
        (WebServerApplicationContext)
            service
                .properties(
                    "server.address=127.0.0.1",
                    "server.port=0",
                    "spring.main.banner-mode=off",
                    "logging.level.root=warn")
                .run();
    System.out.println("ready on " + context.getWebServer().getPort());
  }
}
