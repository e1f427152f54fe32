package io.poolscope.application;

import io.poolscope.jvm.JvmAccess;
import io.poolscope.model.ApplicationPackages;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the application's packages by where their classes come from. Any thread but a hook's may
 * ask.
 */
public final class ApplicationSearch {
  private static final long FIRST_GAP_NANOS = 500_000_000L;
  private static final long LONGEST_GAP_NANOS = 60_000_000_000L;
  private static final int MAX_PACKAGES = 1000;

  /** A few classes may be patches of a library, and do not claim the rest of it. */
  private static final double SHARE_OF_A_PROJECT = 0.1;

  private final @Nullable String given;
  private ApplicationPackages found = ApplicationPackages.UNKNOWN;
  private long gapNanos;
  private long searchedNanos;

  /** The user's own list, if there is one. */
  public ApplicationSearch(@Nullable String given) {
    this.given = given;
  }

  /** Most classes are loaded early, so the searches come ever further apart. */
  public synchronized ApplicationPackages packages() {
    long now = System.nanoTime();
    if (!found.given && (gapNanos == 0 || now - searchedNanos >= gapNanos)) {
      searchedNanos = now;
      gapNanos = Math.min(LONGEST_GAP_NANOS, Math.max(FIRST_GAP_NANOS, 2 * gapNanos));
      found =
          given != null
              ? ApplicationPackages.parse(given)
              : search(JvmAccess.loadedClasses(), mainClass());
    }
    return found;
  }

  static ApplicationPackages search(Class<?>[] loaded, @Nullable Class<?> main) {
    Class<?> ownMain = main == null || ClassOrigins.isLauncher(main.getName()) ? null : main;
    Set<String> packages = new TreeSet<>();
    Map<String, Integer> classesByProject = new HashMap<>();
    ClassOrigins origins = new ClassOrigins(ownMain);
    int classes = 0;
    for (Class<?> type : loaded) {
      if (origins.isOwn(type) && packages.size() < MAX_PACKAGES) {
        String name = type.getName();
        packages.add(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
        classesByProject.merge(ApplicationPackages.projectOf(name), 1, Integer::sum);
        classes++;
      }
    }
    for (Map.Entry<String, Integer> project : classesByProject.entrySet()) {
      if (project.getValue() >= SHARE_OF_A_PROJECT * classes) {
        packages.add(project.getKey());
      }
    }
    if (ownMain != null) {
      packages.add(ApplicationPackages.projectOf(ownMain.getName()));
    }
    // In this order a package stands right above those below it.
    List<String> topmost = new ArrayList<>();
    for (String name : packages) {
      if (topmost.isEmpty() || !name.startsWith(topmost.get(topmost.size() - 1) + ".")) {
        topmost.add(name);
      }
    }
    return new ApplicationPackages(topmost, false);
  }

  /** The launcher keeps it, also when a jar's manifest has named it. */
  private static @Nullable Class<?> mainClass() {
    return JvmAccess.privileged(
        new JvmAccess.Reflection<Class<?>>() {
          @Override
          protected @Nullable Class<?> lookUp() throws ReflectiveOperationException {
            Class<?> launcher = Class.forName("sun.launcher.LauncherHelper", false, null);
            JvmAccess.open(launcher);
            Field main = launcher.getDeclaredField("appClass");
            main.setAccessible(true);
            return JvmAccess.isInitialized(launcher) ? (Class<?>) main.get(null) : null;
          }
        });
  }
}
