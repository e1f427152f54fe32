package demo.servers;

import javax.jms.Connection;
import javax.jms.MessageProducer;
import javax.jms.Session;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.Broker;
import org.apache.activemq.broker.BrokerFilter;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.ProducerBrokerExchange;
import org.apache.activemq.broker.TransportConnector;
import org.apache.activemq.command.Message;

/** An ActiveMQ broker with a producer and a listener, and a plug-in that looks each order up. */
public final class ActiveMqShop {
  private ActiveMqShop() {}

  public static void main(String[] args) throws Exception {
    Inventory inventory = new Inventory();
    BrokerService broker = new BrokerService();
    broker.setPersistent(false);
    broker.setUseJmx(false);
    broker.setPlugins(new BrokerPlugin[] {next -> new Audit(next, inventory)});
    TransportConnector connector = broker.addConnector("tcp://127.0.0.1:0");
    broker.start();

    Connection connection =
        new ActiveMQConnectionFactory("tcp://127.0.0.1:" + connector.getConnectUri().getPort())
            .createConnection();
    connection.start();
    Session receiving = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    receiving.createConsumer(receiving.createQueue("orders")).setMessageListener(order -> {});
    Session sending = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    MessageProducer producer = sending.createProducer(sending.createQueue("orders"));
    inventory.underLoad(
        () -> {
          producer.send(sending.createTextMessage("one book"));
          return true;
        });
  }

  private static final class Audit extends BrokerFilter {
    private final Inventory inventory;

    Audit(Broker next, Inventory inventory) {
      super(next);
      this.inventory = inventory;
    }

    @Override
    public void send(ProducerBrokerExchange exchange, Message message) throws Exception {
      inventory.lookUp();
      super.send(exchange, message);
    }
  }
}
