package demo.roots;

import demo.Peer;
import demo.Traffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import javax.servlet.FilterChain;
import javax.servlet.ServletException;
import javax.servlet.http.HttpFilter;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;

/** A Tomcat with a filter and two endpoints, which call two services through one helper. */
public final class Storefront {
  private final Peer prices = new Peer();
  private final Peer reviews = new Peer();
  private final int reviewMillis;

  public Storefront(String name, int reviewMillis) throws IOException, LifecycleException {
    this.reviewMillis = reviewMillis;
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(
        Files.createTempDirectory(Paths.get("").toAbsolutePath(), "tomcat").toString());
    StandardThreadExecutor workers = new StandardThreadExecutor();
    workers.setName(name);
    workers.setNamePrefix(name + "-");
    workers.setMinSpareThreads(4);
    workers.setMaxThreads(4);
    tomcat.getService().addExecutor(workers);
    Connector connector = new Connector();
    connector.setPort(0);
    connector.setProperty("address", "127.0.0.1");
    connector.getProtocolHandler().setExecutor(workers);
    tomcat.setConnector(connector);
    deploy(tomcat.addContext("", null));
    tomcat.start();
    for (String path : new String[] {"/price", "/reviews"}) {
      Traffic.every(150, () -> Traffic.unchecked(() -> request(connector.getLocalPort(), path)));
    }
  }

  public int reviewsPort() {
    return reviews.port();
  }

  private void deploy(Context context) {
    FilterDef filter = new FilterDef();
    filter.setFilterName("audit");
    filter.setFilter(new Audit());
    context.addFilterDef(filter);
    FilterMap everywhere = new FilterMap();
    everywhere.setFilterName("audit");
    everywhere.addURLPattern("/*");
    context.addFilterMap(everywhere);
    Tomcat.addServlet(context, "price", new Price());
    context.addServletMappingDecoded("/price", "price");
    Tomcat.addServlet(context, "reviews", new Reviews());
    context.addServletMappingDecoded("/reviews", "reviews");
  }

  private static String request(int port, String path) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket
          .getOutputStream()
          .write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes(StandardCharsets.UTF_8));
      return path;
    }
  }

  private static final class Audit extends HttpFilter {
    private static final long serialVersionUID = 1;

    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      chain.doFilter(request, response);
    }
  }

  private final class Price extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
      prices.ask(10);
    }
  }

  private final class Reviews extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
      reviews.ask(reviewMillis);
    }
  }
}
