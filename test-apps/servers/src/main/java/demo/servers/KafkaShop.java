package demo.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** A Kafka broker with a producer, and a consumer that looks each order up. */
public final class KafkaShop {
  private static final String CONFIG =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
      advertised.listeners=PLAINTEXT://%1$s
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@%2$s
      log.dirs=kafka
      log.cleaner.dedupe.buffer.size=2000000
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      group.initial.rebalance.delay.ms=0
      """;

  private final Inventory inventory = new Inventory();
  private final CountDownLatch consuming = new CountDownLatch(1);

  private KafkaShop() throws IOException {}

  public static void main(String[] args) throws Exception {
    String broker = freeAddress();
    Path config =
        Files.writeString(Path.of("kafka.properties"), CONFIG.formatted(broker, freeAddress()));
    StorageTool.execute(
        new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", config.toString()},
        System.out);
    new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(config.toString())), Time.SYSTEM)
        .startup();

    KafkaShop shop = new KafkaShop();
    KafkaProducer<String, String> producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker), new StringSerializer(), new StringSerializer());
    Callable<?> order = () -> producer.send(new ProducerRecord<>("orders", "one book")).get();
    order.call();
    new Thread(() -> shop.consume(broker), "order-consumer").start();
    shop.consuming.await();
    shop.inventory.underLoad(order);
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + free.getLocalPort();
    }
  }

  private void consume(String broker) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", broker, "group.id", "shop", "auto.offset.reset", "earliest");
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of("orders"));
      while (true) {
        for (ConsumerRecord<String, String> order : consumer.poll(Duration.ofSeconds(1))) {
          process(order.value());
        }
      }
    }
  }

  private void process(String order) {
    if (!order.isEmpty()) {
      inventory.lookUp();
    }
    consuming.countDown();
  }
}
