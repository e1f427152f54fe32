package demo.threads;

import static java.nio.charset.StandardCharsets.UTF_8;

import demo.Traffic;
import demo.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.atomic.AtomicInteger;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;

/**
 * A Tomcat with five endpoints of 30 ms, of which one can turn slow, and clients that do not wait
 * for each other.
 */
public final class Endpoints {

  private volatile int searchMillis = 30;

  public Endpoints() throws IOException, LifecycleException {
    Connector connector = new Connector();
    connector.setPort(0);
    connector.setProperty("address", "127.0.0.1");
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(
        Files.createTempDirectory(Paths.get("").toAbsolutePath(), "tomcat").toString());
    tomcat.setConnector(connector);
    Context context = tomcat.addContext("", null);
    new Shop().addTo(context);
    context.addServletMappingDecoded("/", "shop");
    tomcat.start();
    AtomicInteger sent = new AtomicInteger();
    Traffic.every(
        66,
        () ->
            Traffic.unchecked(() -> request(connector.getLocalPort(), sent.incrementAndGet() % 5)));
  }

  private static int request(int port, int endpoint) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(("GET /" + endpoint + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));
      return endpoint;
    }
  }

  public void slowSearch() {
    searchMillis = 8000;
  }

  private final class Shop extends HttpServlet {
    private static final long serialVersionUID = 1;

    void addTo(Context context) {
      Tomcat.addServlet(context, "shop", this);
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
      if (request.getRequestURI().equals("/0")) {
        search();
      } else {
        Waits.sleep(30);
      }
    }
  }

  private void search() {
    Waits.sleep(searchMillis);
  }
}
