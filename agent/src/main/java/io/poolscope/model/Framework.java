package io.poolscope.model;

/** What the application is built on, as far as that decides the names of its settings. */
public enum Framework {
  SPRING_BOOT("org.springframework.boot.SpringApplication"),
  QUARKUS("io.quarkus.runtime.Application"),
  WILDFLY("org.jboss.as.server.Main"),
  NONE("");

  /** A class that is loaded only if the framework runs the application. */
  public final String mainClass;

  Framework(String mainClass) {
    this.mainClass = mainClass;
  }
}
