package demo.libraries;

import demo.Traffic;
import feign.Feign;
import feign.RequestLine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.Callable;
import org.apache.dubbo.config.ApplicationConfig;
import org.apache.dubbo.config.ReferenceConfig;
import org.apache.dubbo.rpc.RpcException;
import org.apache.dubbo.rpc.model.ApplicationModel;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Calls that take this long, through clients that put much between the application and the wait.
 */
public final class RemoteCalls {
  private final String name;
  private final int millis;
  private final String url;
  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  /** For Feign and Dubbo to make their proxies of. */
  public interface Stock {
    @RequestLine("GET /")
    String level();
  }

  public RemoteCalls(String name, int millis) throws IOException {
    this.name = name;
    this.millis = millis;
    url = SlowHttp.start(path -> millis, "7");
  }

  /** The first call loads classes for seconds. */
  private void serve(Callable<?> call) {
    Traffic.unchecked(call);
    Traffic.serve(name, 3, call);
  }

  public void restClient() {
    RestClient client = RestClient.create();
    serve(() -> client.get().uri(url).retrieve().body(String.class));
  }

  public void webClient() {
    WebClient client = WebClient.create(url);
    serve(() -> client.get().retrieve().bodyToMono(String.class).block());
  }

  public void feign() {
    Stock stock = Feign.builder().target(Stock.class, url);
    serve(() -> stock.level().length());
  }

  public void aws() {
    S3Client s3 =
        S3Client.builder()
            .endpointOverride(URI.create(url))
            .forcePathStyle(true)
            .region(Region.EU_WEST_1)
            .credentialsProvider(AnonymousCredentialsProvider.create())
            .build();
    serve(() -> s3.getObjectAsBytes(request -> request.bucket("stock").key("level")));
  }

  /** The provider never answers, so a call takes as long as its timeout. */
  public void dubbo() {

    ApplicationConfig application = new ApplicationConfig(name);
    application.setQosEnable(false);
    ApplicationModel.defaultModel().getApplicationConfigManager().setApplication(application);
    ReferenceConfig<Stock> reference = new ReferenceConfig<>();
    reference.setInterface(Stock.class);
    // 127.0.0.1 as one number, since Dubbo puts the machine's own address in place of that.
    reference.setUrl("dubbo://2130706433:" + silent.getLocalPort());
    reference.setTimeout(millis);
    reference.setRetries(0);
    Stock stock = reference.get();
    serve(
        () -> {
          try {
            return stock.level();
          } catch (RpcException timedOut) {
            return "unknown";
          }
        });
  }
}
