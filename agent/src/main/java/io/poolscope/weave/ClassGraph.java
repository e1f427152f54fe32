package io.poolscope.weave;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import net.bytebuddy.jar.asm.ClassReader;
import org.jspecify.annotations.Nullable;

/** Follows the references between the agent's class files, without loading a class. */
public final class ClassGraph {
  private static final int UTF8_TAG = 1;
  private static final int CLASS_TAG = 7;
  private static final String INITIALIZER = "<clinit>";

  private ClassGraph() {}

  /** The classes with a static initializer that the root leads to, by way of accepted names. */
  public static List<String> withInitializer(Class<?> root, Predicate<String> accepted)
      throws IOException {
    List<String> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<String> unread = new ArrayDeque<>();
    unread.add(root.getName());
    while (!unread.isEmpty()) {
      String name = unread.remove();
      ClassReader file = read(name);
      if (file == null) {
        continue;
      }
      char[] buffer = new char[file.getMaxStringLength()];
      for (int item = 1; item < file.getItemCount(); item++) {
        int at = file.getItem(item);
        int tag = at == 0 ? 0 : file.readByte(at - 1);
        if (tag == UTF8_TAG && namesInitializer(file, at)) {
          found.add(name);
        } else if (tag == CLASS_TAG) {
          String other = file.readUTF8(at, buffer).replace('/', '.');
          if (seen.add(other) && accepted.test(other)) {
            unread.add(other);
          }
        }
      }
    }
    return found;
  }

  /** Null for a class that the agent defines in the JDK, or names without having it. */
  private static @Nullable ClassReader read(String name) throws IOException {
    try (InputStream in =
        ClassGraph.class.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
      return in == null ? null : new ClassReader(in);
    }
  }

  private static boolean namesInitializer(ClassReader file, int at) {
    boolean same = file.readUnsignedShort(at) == INITIALIZER.length();
    for (int i = 0; same && i < INITIALIZER.length(); i++) {
      same = file.readByte(at + 2 + i) == INITIALIZER.charAt(i);
    }
    return same;
  }
}
