package demo.control;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.AbstractProtocol;

/**
 * A Tomcat with a connector that has its own pool, and an executor that no connector uses. Both are
 * 2 and 4 threads large. For Tomcat 9, 10 and 11.
 */
public final class TomcatOwner {
  private final Connector connector = new Connector();
  private final AbstractProtocol<?> protocol = (AbstractProtocol<?>) connector.getProtocolHandler();
  private final StandardThreadExecutor executor = new StandardThreadExecutor();

  public TomcatOwner() throws IOException, LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(
        Files.createTempDirectory(Paths.get("").toAbsolutePath(), "tomcat").toString());
    connector.setPort(0);
    connector.setProperty("address", "127.0.0.1");
    protocol.setMinSpareThreads(2);
    protocol.setMaxThreads(4);
    tomcat.setConnector(connector);
    executor.setName("shared");
    executor.setNamePrefix("shared-");
    executor.setMinSpareThreads(2);
    executor.setMaxThreads(4);
    executor.setMaxQueueSize(100);
    tomcat.getService().addExecutor(executor);
    tomcat.start();
    executor.execute(() -> {});
  }

  public String connectorSays() {
    return protocol.getMinSpareThreads() + "/" + protocol.getMaxThreads();
  }

  public String connectorsPoolSays() throws ReflectiveOperationException {
    // The pool's superclass differs between releases.
    Object pool = protocol.getExecutor();
    return pool.getClass().getMethod("getCorePoolSize").invoke(pool)
        + "/"
        + pool.getClass().getMethod("getMaximumPoolSize").invoke(pool);
  }

  public void stopConnector() throws LifecycleException {
    connector.stop();
  }

  public void startConnector() throws LifecycleException {
    connector.start();
  }

  public String executorSays() {
    return executor.getMinSpareThreads()
        + "/"
        + executor.getMaxThreads()
        + " queue "
        + executor.getMaxQueueSize()
        + " idle "
        + executor.getMaxIdleTime();
  }

  /** Returns the core size of the new pool. */
  public int restartExecutor() throws LifecycleException {
    executor.stop();
    executor.start();
    executor.execute(() -> {});
    return executor.getCorePoolSize();
  }
}
