package io.poolscope.it.harness;

/** The jars that one library of the cases takes. */
public final class Libraries {
  private Libraries() {}

  public static String[] netty(String suffix) {
    return new String[] {
      "netty-transport" + suffix, "netty-common" + suffix, "netty-buffer" + suffix
    };
  }

  public static String[] reactor(String suffix) {
    return new String[] {"reactor-core" + suffix, "reactive-streams"};
  }

  public static String[] jbossThreads(String suffix) {
    return new String[] {"jboss-threads" + suffix, "jboss-logging", "wildfly-common"};
  }

  public static String[] undertow() {
    return new String[] {"undertow-core", "xnio-api", "xnio-nio", "wildfly-client-config"};
  }
}
