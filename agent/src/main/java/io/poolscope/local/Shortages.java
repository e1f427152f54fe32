package io.poolscope.local;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether work that initializes classes may begin. A class whose initializer fails is unusable for
 * good, and if it is the JDK's, then for the application too.
 */
public final class Shortages {
  private static final long HEAP_BYTES = 4 << 20;
  private static final int DESCRIPTORS = 8;
  private static final File ANY_FILE = new File("/dev/null");

  private Shortages() {}

  /** What the JVM is short of, or null. */
  public static @Nullable String shortage() {
    return !hasHeap() ? "heap" : !hasDescriptors() ? "file descriptors" : null;
  }

  // Not by a trial allocation, which -XX:+ExitOnOutOfMemoryError would answer by ending the JVM.
  private static boolean hasHeap() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() >= HEAP_BYTES;
  }

  public static boolean hasDescriptors() {
    try {
      return !ANY_FILE.canRead() || canOpen(DESCRIPTORS);
    } catch (SecurityException unknown) {
      return true;
    }
  }

  private static boolean canOpen(int files) {
    try (InputStream unused = new FileInputStream(ANY_FILE)) {
      return files == 1 || canOpen(files - 1);
    } catch (IOException refused) {
      return false;
    }
  }
}
