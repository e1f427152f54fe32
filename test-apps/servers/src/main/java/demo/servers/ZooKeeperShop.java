package demo.servers;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/**
 * A ZooKeeper server with a client that changes a node, and a watcher that looks each change up.
 */
public final class ZooKeeperShop implements Watcher {
  private final Inventory inventory = new Inventory();

  private ZooKeeperShop() throws IOException {}

  public static void main(String[] args) throws Exception {
    File data = new File("zookeeper");
    ServerCnxnFactory server =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 10);
    server.startup(new ZooKeeperServer(data, data, 2000));

    ZooKeeperShop shop = new ZooKeeperShop();
    ZooKeeper client = new ZooKeeper("127.0.0.1:" + server.getLocalPort(), 40_000, shop);
    client.create("/stock", new byte[1], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
    client.addWatch("/stock", AddWatchMode.PERSISTENT);
    shop.inventory.underLoad(() -> client.setData("/stock", new byte[1], -1));
  }

  @Override
  public void process(WatchedEvent event) {
    inventory.lookUp();
  }
}
