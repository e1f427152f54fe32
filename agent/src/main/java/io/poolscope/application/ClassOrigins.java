package io.poolscope.application;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.model.ApplicationPackages;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.IdentityHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the application's classes from its libraries' by their folder or jar. It never outlives a
 * search.
 */
final class ClassOrigins {
  private static final Pattern OWN_PLACE =
      Pattern.compile("(BOOT|WEB)-INF/classes|/quarkus-app/app/|\\.java$");

  /** A main class that only starts the application. */
  private static final Pattern LAUNCHER =
      Pattern.compile(
          "\\.(loader|launcher|startup|start|runner|booter)\\.|^org\\.jboss\\.modules\\.|^worker\\.org\\.gradle\\.|^(org\\.junit|com\\.intellij)\\.");

  private enum Origin {
    OWN,
    MAIN_JAR,
    LIBRARY
  }

  private final IdentityHashMap<ProtectionDomain, Origin> origins = new IdentityHashMap<>();
  private final @Nullable ProtectionDomain ofMain;

  /** The main jar can hold the libraries too, whose names start otherwise. */
  private final String ownInMainJar;

  ClassOrigins(@Nullable Class<?> main) {
    ofMain = main == null ? null : domainOf(main);
    String project = main == null ? "" : ApplicationPackages.projectOf(main.getName());
    boolean isDomain = project.indexOf('.') > 0 && project.indexOf('.') <= 3;
    int end = isDomain ? project.indexOf('.', project.indexOf('.') + 1) : project.indexOf('.');
    boolean isShared =
        project.matches("(org\\.(apache|eclipse)|(com|io)\\.(github|google|alibaba))\\..*");
    ownInMainJar = end < 0 || isShared ? project : project.substring(0, end);
  }

  static boolean isLauncher(String className) {
    return LAUNCHER.matcher(className).find()
        && className.matches("(org|io|com\\.sun|com\\.intellij|worker)\\..*");
  }

  boolean isOwn(Class<?> type) {
    if (type.getClassLoader() == null || type.isArray()) {
      return false;
    }
    Origin origin = origins.computeIfAbsent(domainOf(type), this::originOf);
    String name = origin == Origin.LIBRARY ? null : type.getName();
    if (name == null
        || Frames.isJdk(name)
        || Frames.isGenerated(name)
        || name.startsWith("org.springframework.boot.loader.")) {
      return false;
    }
    return origin == Origin.OWN || name.indexOf('.') < 0 || name.startsWith(ownInMainJar + ".");
  }

  private static @Nullable ProtectionDomain domainOf(Class<?> type) {
    return JvmAccess.privileged(
        new JvmAccess.Reflection<ProtectionDomain>() {
          @Override
          protected ProtectionDomain lookUp() {
            return type.getProtectionDomain();
          }
        });
  }

  /** Only final methods of the JDK's are called. */
  @SuppressWarnings("ReferenceEquality") // A subclass could override equals.
  private Origin originOf(@Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    String path = location == null || location.getPath() == null ? "" : location.getPath();
    boolean isFolder =
        location != null
            && location.getProtocol().equals("file")
            && path.endsWith("/")
            && !path.contains(".jar");
    return isFolder || OWN_PLACE.matcher(path).find()
        ? Origin.OWN
        : domain != null && domain == ofMain ? Origin.MAIN_JAR : Origin.LIBRARY;
  }
}
