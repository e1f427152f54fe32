package demo.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;

/** An embedded Tomcat that serves one file. It uses nothing that differs between 9, 10 and 11. */
public final class TomcatServer {
  private final Connector connector = new Connector();

  public TomcatServer() throws IOException, LifecycleException {
    Path home = Files.createTempDirectory(Paths.get("").toAbsolutePath(), "tomcat");
    Files.write(home.resolve("index.txt"), "hello".getBytes(UTF_8));
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(home.toString());
    connector.setPort(0);
    connector.setProperty("address", "127.0.0.1");
    tomcat.setConnector(connector);
    Context context = tomcat.addContext("", home.toString());
    Tomcat.addServlet(context, "files", "org.apache.catalina.servlets.DefaultServlet");
    context.addServletMappingDecoded("/", "files");
    tomcat.start();
  }

  public int port() {
    return connector.getLocalPort();
  }
}
