package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import io.poolscope.model.LeftoverKind;

/** Tells context that leaks from a cache that is meant to stay. In doubt it is a cache. */
final class LeftoverClassifier {
  private static final int REPLACED_OFTEN = 3;
  private static final int GROWTH_STEPS = 100;
  private static final int GROWN_SIZE = 200;
  private static final int GROWN_CACHE_SIZE = 20_000;
  private static final int RUNS_UNTIL_LEVEL = 200;

  private LeftoverClassifier() {}

  /** The name is the ThreadLocal's field, or else the best that is known. */
  static LeftoverKind of(ThreadLocalLeftover leftover, String name) {
    int dot = name.lastIndexOf('.');
    String field = name.substring(dot + 1);
    String holder = Frames.simpleName(name.substring(0, Math.max(0, dot)));
    String user = leftover.key.usedBy.isEmpty() ? name : leftover.key.usedBy.get(0);
    boolean logging = NameHints.loggingContext(user) != null;

    boolean context =
        NameHints.suggestsContext(field)
            || NameHints.suggestsContext(ownType(leftover))
            || NameHints.suggestsContext(holder);
    boolean cache = isCacheByName(leftover, name);
    if (isGrowing(leftover, cache)) {
      return LeftoverKind.GROWING;
    }
    boolean leaks =
        logging ? holdsLoggingContext(leftover, user) : !cache && holdsContext(leftover, context);
    return !leaks
        ? LeftoverKind.CACHE
        : leftover.inherited ? LeftoverKind.INHERITED : LeftoverKind.LEFT;
  }

  static boolean isCacheByName(ThreadLocalLeftover leftover, String name) {
    String user = leftover.key.usedBy.isEmpty() ? name : leftover.key.usedBy.get(0);
    // The library by the field's owner: the user of a method reference such as TENANT::get is the
    // JDK.
    return NameHints.loggingContext(user) == null
        && (NameHints.isPerThreadLibrary(name)
            || NameHints.suggestsCache(name.substring(name.lastIndexOf('.') + 1))
            || NameHints.suggestsCache(ownType(leftover)));
  }

  private static String ownType(ThreadLocalLeftover leftover) {
    return Frames.isJdk(leftover.valueType) ? "" : Frames.simpleName(leftover.valueType);
  }

  private static boolean isGrowing(ThreadLocalLeftover leftover, boolean meantToFill) {
    return leftover.grew >= GROWTH_STEPS
        && leftover.runsSinceGrowth < RUNS_UNTIL_LEVEL
        && leftover.size >= (meantToFill ? GROWN_CACHE_SIZE : GROWN_SIZE);
  }

  /** Logback also keeps its last operation, and a read-only copy that any logging task may make. */
  private static boolean holdsLoggingContext(ThreadLocalLeftover leftover, String user) {
    boolean copy =
        user.startsWith("ch.qos.logback.") && leftover.valueType.contains("Unmodifiable");
    return leftover.kind.hasIdentity() && leftover.kind != ValueKind.IDENTITY && !copy;
  }

  /** An inherited reference is no stale copy: parent and workers are meant to see one value. */
  private static boolean isShared(ThreadLocalLeftover leftover) {
    return leftover.valueType.equals("java.util.concurrent.atomic.AtomicReference");
  }

  private static boolean holdsContext(ThreadLocalLeftover leftover, boolean namedLikeContext) {
    if (leftover.type == null) {
      // Nobody saw it being set. An inherited value was, by another thread; any other may be an
      // initial value.
      return leftover.kind.hasIdentity()
          && (leftover.inherited ? !isShared(leftover) : namedLikeContext);
    }
    boolean replacedOften = leftover.replaced >= REPLACED_OFTEN;
    switch (leftover.kind) {
      case IDENTITY:
        return leftover.setBlindly
            || leftover.replaced > 0
            || (namedLikeContext && leftover.wasSet);
      case OBJECT_WITH_IDENTITY:
      case COLLECTION_WITH_IDENTITY:
        return leftover.setBlindly
            || leftover.changedInPlace
            || replacedOften
            || (namedLikeContext && leftover.wasSet);
      case PLAIN_OBJECT:
      case FLAG:
        return namedLikeContext && (leftover.setBlindly || replacedOften);
      default:
        return false;
    }
  }
}
