package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The packages of the application's own code, each with those below it. */
public final class ApplicationPackages {
  public static final ApplicationPackages UNKNOWN =
      new ApplicationPackages(Collections.emptyList(), false);

  /** A build can move a library below the application's package. */
  private static final String[] RELOCATED = {
    ".shaded.",
    ".repackaged.",
    ".org.apache.",
    ".org.eclipse.",
    ".org.springframework.",
    ".com.google.",
    ".com.fasterxml.",
    ".io.netty.",
    ".io.grpc.",
    ".jakarta.servlet.",
    ".javax.servlet."
  };

  /** The user has named them, so no other frame can be the application's. */
  public final boolean given;

  /** An empty one is the unnamed package. */
  private final List<String> names;

  public ApplicationPackages(Collection<String> names, boolean given) {
    this.names = new ArrayList<>(names);
    this.given = given;
  }

  /** Names that are joined with semicolons or commas, and may end in a dot or a star. */
  public static ApplicationPackages parse(String text) {
    List<String> names = new ArrayList<>();
    for (String name : text.split("[;,\\s]+", -1)) {
      names.add(name.replaceFirst("[.*]+$", ""));
    }
    names.removeIf(String::isEmpty);
    return new ApplicationPackages(names, true);
  }

  /** The start that one project's packages share, such as {@code com.acme.shop}. */
  public static String projectOf(String className) {
    int end = 0;
    for (int parts = 0, dot = className.indexOf('.'); parts < 3 && dot >= 0; parts++) {
      end = dot;
      dot = className.indexOf('.', dot + 1);
    }
    return className.substring(0, end);
  }

  public boolean contain(String className) {
    for (String name : names) {
      if (name.isEmpty()
          ? className.indexOf('.') < 0
          : isAtOrBelow(className, name) && !isRelocated(className, name)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isRelocated(String className, String below) {
    for (String part : RELOCATED) {
      if (className.indexOf(part, below.length()) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAtOrBelow(String className, String name) {
    return className.startsWith(name)
        && (className.length() == name.length()
            || ".$".indexOf(className.charAt(name.length())) >= 0);
  }

  /** False also while the application's packages are unknown. */
  public boolean exclude(String className) {
    return !names.isEmpty() && !contain(className);
  }
}
