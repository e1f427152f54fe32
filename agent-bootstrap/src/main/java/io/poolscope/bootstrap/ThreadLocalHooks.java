package io.poolscope.bootstrap;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Called from the woven ThreadLocal. The hash is its own, which no two share.
 *
 * <p>The JIT copies get and set into hundreds of the application's methods, and inlines less of the
 * application when they grow. So all that they gain is the test of one byte.
 */
public final class ThreadLocalHooks {
  // What a thread's byte can ask for.
  public static final int GETS = 1;
  public static final int SETS = 2;
  public static final int INITIAL_VALUES = 4;
  public static final int EVERYTHING = GETS | SETS | INITIAL_VALUES;

  /** With it, no get is passed over. */
  public static final int ROUTINE_GETS = 8;

  /** Threads whose ids differ by a multiple of this share a byte. */
  public static final int SLOTS = 4096;

  private static final byte[] WANTED = new byte[SLOTS];

  /**
   * The inverted hashes of some ThreadLocals whose gets tell nothing. Racy: a lost write costs or
   * saves a few calls.
   */
  private static final int[] ROUTINE = new int[1024];

  /** Counts each thread's routine gets, round and round. */
  private static final byte[] PASSED_OVER = new byte[SLOTS];

  /** Thread.getId can be overridden, and must not run inside ThreadLocal. */
  private static final MethodHandle THREAD_ID = threadIdGetter();

  private static volatile Listener listener = new Listener();

  static {
    // The first calls of a method handle spin classes, which must not happen inside ThreadLocal.
    for (int i = 0; i < 200; i++) {
      wanted();
    }
  }

  private ThreadLocalHooks() {}

  /** A plain {@link Listener} switches the hooks off and lets go of the agent. */
  public static void listen(Listener next) {
    Arrays.fill(WANTED, (byte) 0);
    Arrays.fill(ROUTINE, 0);
    listener = next;
  }

  /** For that thread itself to call, so a plain store will do. */
  public static void want(long threadId, int calls) {
    WANTED[slot(threadId)] = (byte) calls;
  }

  /** Whether the gets of the ThreadLocal with this hash are passed over. */
  public static void setRoutine(int hash, boolean routine) {
    int slot = hash & (ROUTINE.length - 1);
    if (routine != (ROUTINE[slot] == ~hash)) {
      ROUTINE[slot] = routine ? ~hash : 0;
    }
  }

  public static void getting(Object threadLocal, int hash) {
    passOnIfWanted(threadLocal, hash, GETS);
  }

  public static void setting(Object threadLocal, int hash) {
    passOnIfWanted(threadLocal, hash, SETS);
  }

  /** Most have no initial value, and come here at each first get after a remove. */
  public static void initialized(@Nullable Object value, Object threadLocal, int hash) {
    if (value != null) {
      passOnIfWanted(threadLocal, hash, INITIAL_VALUES);
    }
  }

  private static void passOnIfWanted(Object threadLocal, int hash, int call) {
    try {
      if ((wanted() & call) != 0) {
        passOn(threadLocal, hash, call);
      }
    } catch (Throwable ignored) {
      // No stack was left for the call, so there is none for counting either.
    }
  }

  @OutOfLine
  private static void passOn(Object threadLocal, int hash, int call) {
    try {
      if (call == INITIAL_VALUES) {
        listener.initialized(threadLocal, hash);
      } else if (call == SETS
          || ROUTINE[hash & (ROUTINE.length - 1)] != ~hash
          || (wanted() & ROUTINE_GETS) != 0) {
        listener.touching(threadLocal, hash, call == SETS);
      } else if (++PASSED_OVER[ownSlot()] == 0) {
        listener.passedOver(256);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  private static int wanted() {
    try {
      return WANTED[ownSlot()];
    } catch (Throwable outOfStack) {
      return 0;
    }
  }

  private static int ownSlot() throws Throwable {
    return slot((long) THREAD_ID.invokeExact(Thread.currentThread()));
  }

  /** A pool's workers have ids in a row. This puts them on different cache lines. */
  private static int slot(long threadId) {
    return ((int) threadId * 65) & (SLOTS - 1);
  }

  private static MethodHandle threadIdGetter() {
    try {
      Field id = Thread.class.getDeclaredField("tid");
      id.setAccessible(true);
      return MethodHandles.publicLookup().unreflectGetter(id);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * What the hooks mean. Each runs on an application thread and must not block. A thread that
   * shares its byte can get calls that it did not ask for.
   */
  public static class Listener {
    /** Before a get or set. */
    public void touching(Object threadLocal, int hash, boolean isSet) {}

    /** So many routine gets have not been passed on. */
    public void passedOver(int gets) {}

    public void initialized(Object threadLocal, int hash) {}
  }
}
