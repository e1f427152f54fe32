package demo.libraries;

import com.alibaba.nacos.api.NacosFactory;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.exception.NacosException;
import com.ctrip.framework.apollo.ConfigService;
import com.mongodb.reactivestreams.client.MongoClients;
import com.mongodb.reactivestreams.client.MongoCollection;
import de.bwaldvogel.mongo.MongoServer;
import de.bwaldvogel.mongo.ServerVersion;
import de.bwaldvogel.mongo.backend.memory.MemoryBackend;
import java.io.IOException;
import java.util.Objects;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.bson.Document;
import reactor.core.publisher.Flux;

/**
 * Clients that have done their work, and whose own loops now wait for more. Each server is on
 * loopback.
 */
public final class IdleClients {
  private static final int LONG_POLL_MILLIS = 29_000;

  public IdleClients() {}

  /** Its task runner then waits for the connection to expire. */
  public void okHttp() throws IOException {
    OkHttpClient client = new OkHttpClient();
    Request request = new Request.Builder().url(SlowHttp.start(path -> 0, "7")).build();
    for (int i = 0; i < 10; i++) {
      try (Response response = client.newCall(request).execute()) {
        Objects.requireNonNull(response.body()).string();
      }
    }
  }

  public String apollo() throws IOException {
    String url =
        SlowHttp.start(
            path -> path.contains("notifications") ? 2 * LONG_POLL_MILLIS : 0,
            "{\"configurations\": {\"size\": \"7\"}}");
    System.setProperty("app.id", "shop");
    System.setProperty("apollo.meta", url);
    System.setProperty("apollo.config-service", url);
    System.setProperty("apollo.cache-dir", "apollo");
    return ConfigService.getAppConfig().getProperty("size", "");
  }

  public void nacos() throws IOException, NacosException {
    String url = SlowHttp.start(path -> path.contains("listener") ? LONG_POLL_MILLIS : 0, " ");
    NacosFactory.createConfigService(url)
        .addListener(
            "shop",
            "DEFAULT_GROUP",
            new AbstractListener() {
              @Override
              public void receiveConfigInfo(String unused) {}
            });
  }

  /** More inserts than connections start the thread that hands connections out. */
  public void mongo() {
    MongoServer server = new MongoServer(new MemoryBackend().version(ServerVersion.MONGO_5_0));
    server.bind("127.0.0.1", 0);
    MongoCollection<Document> orders =
        MongoClients.create(
                "mongodb://127.0.0.1:" + server.getLocalAddress().getPort() + "/?maxPoolSize=1")
            .getDatabase("shop")
            .getCollection("orders");
    Flux.range(0, 20).flatMap(order -> orders.insertOne(new Document("order", order))).blockLast();
  }
}
