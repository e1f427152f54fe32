package demo.control;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import javax.management.JMException;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXPrincipal;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.security.auth.Subject;

/** The application's side of JMX. */
public final class Console {
  public int servers() {
    return MBeanServerFactory.findMBeanServer(null).size();
  }

  /** Makes the platform's server if there is none. */
  public int count(String pattern) throws JMException {
    return ManagementFactory.getPlatformMBeanServer()
        .queryNames(new ObjectName(pattern), null)
        .size();
  }

  /** Adds a listener that never returns. */
  public void listenAndHang() throws JMException {
    ManagementFactory.getPlatformMBeanServer()
        .addNotificationListener(
            new ObjectName("io.poolscope:type=Agent"),
            (notification, handback) -> new Semaphore(0).acquireUninterruptibly(),
            null,
            null);
  }

  /** Returns the address of a connector on loopback that takes a user's word for their name. */
  public String listen() throws IOException {
    JMXAuthenticator byName =
        credentials ->
            new Subject(
                true,
                Collections.singleton(new JMXPrincipal(((String[]) credentials)[0])),
                Collections.emptySet(),
                Collections.emptySet());
    RMIServerSocketFactory loopback =
        port -> new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
    Map<String, Object> settings = new HashMap<>();
    settings.put(JMXConnectorServer.AUTHENTICATOR, byName);
    settings.put(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, loopback);
    JMXConnectorServer server =
        JMXConnectorServerFactory.newJMXConnectorServer(
            new JMXServiceURL("service:jmx:rmi://127.0.0.1"),
            settings,
            ManagementFactory.getPlatformMBeanServer());
    server.start();
    return server.getAddress().toString();
  }
}
