package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.poolscope.log.Log;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Waits out a shortage before classes are initialized. A class whose initializer fails is unusable
 * for good, and if it is the JDK's, then for the application too.
 */
final class Room {
  private static final long HEAP_BYTES = 4 << 20;
  private static final int DESCRIPTORS = 8;
  private static final long LOOK_NANOS = MILLISECONDS.toNanos(250);
  private static final File ANY_FILE = new File("/dev/null");

  private Room() {}

  /** An attach has judged the heap already, and better: by what a collection leaves free. */
  static void await(boolean inHeapToo) {
    boolean told = false;
    while (true) {
      try {
        boolean heap = !inHeapToo || freeHeap() >= HEAP_BYTES;
        if (heap && (!ANY_FILE.exists() || canOpen(DESCRIPTORS))) {
          return;
        }
        if (!told) {
          Log.warn("waiting to start: the JVM is short of " + (heap ? "file descriptors" : "heap"));
          told = true;
        }
      } catch (OutOfMemoryError ignored) {
        // That is an answer too.
      }
      AgentThreads.pause(LOOK_NANOS);
    }
  }

  // Not by a trial allocation, which -XX:+ExitOnOutOfMemoryError would answer by ending the JVM.
  private static long freeHeap() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }

  private static boolean canOpen(int files) {
    try (InputStream unused = new FileInputStream(ANY_FILE)) {
      return files == 1 || canOpen(files - 1);
    } catch (IOException refused) {
      return !ANY_FILE.canRead();
    }
  }
}
