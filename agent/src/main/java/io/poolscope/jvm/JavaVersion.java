package io.poolscope.jvm;

/** The running JDK's feature release. */
public final class JavaVersion {
  /** 8, 11, 17 and so on. */
  public static final int FEATURE = parse(System.getProperty("java.specification.version", "1.8"));

  private JavaVersion() {}

  private static int parse(String version) {
    return Integer.parseInt(version.startsWith("1.") ? version.substring(2) : version);
  }
}
