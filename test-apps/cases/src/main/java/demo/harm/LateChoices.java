package demo.harm;

import java.lang.management.ManagementFactory;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;

/** Chooses its LogManager and its MBeanServer long after main began, as application servers do. */
public final class LateChoices {
  private static volatile boolean ownBuilderUsed;

  public boolean chooseLogging() {
    System.setProperty("java.util.logging.manager", "demo.harm.LateChoices$OwnLogging");
    return LogManager.getLogManager() instanceof OwnLogging;
  }

  public boolean chooseMBeanServer() {
    System.setProperty("javax.management.builder.initial", OwnBuilder.class.getName());
    ManagementFactory.getPlatformMBeanServer();
    return ownBuilderUsed;
  }

  /** The application's choice. */
  public static final class OwnLogging extends LogManager {}

  /** The application's choice. */
  public static final class OwnBuilder extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(
        String domain, MBeanServer outer, MBeanServerDelegate delegate) {
      ownBuilderUsed = true;
      return super.newMBeanServer(domain, outer, delegate);
    }
  }
}
