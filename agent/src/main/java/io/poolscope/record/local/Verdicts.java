package io.poolscope.record.local;

import io.poolscope.model.LeftoverKind;
import io.poolscope.pool.Frames;

/** Tells context that leaks from a cache that is meant to stay. In doubt it is a cache. */
final class Verdicts {
  private static final int REPLACED_OFTEN = 3;
  private static final int GROWTH_STEPS = 100;
  private static final int GROWN_SIZE = 200;
  private static final int GROWN_CACHE_SIZE = 20_000;
  private static final int RUNS_UNTIL_LEVEL = 200;

  private Verdicts() {}

  /** The name is the ThreadLocal's field, or else the best that is known. */
  static LeftoverKind of(Sighting seen, String name) {
    int dot = name.lastIndexOf('.');
    String field = name.substring(dot + 1);
    String holder = Frames.simpleName(name.substring(0, Math.max(0, dot)));
    String user = seen.key.usedBy.isEmpty() ? name : seen.key.usedBy.get(0);
    boolean logging = Hints.loggingContext(user) != null;

    boolean context =
        Hints.suggestsContext(field)
            || Hints.suggestsContext(ownType(seen))
            || Hints.suggestsContext(holder);
    boolean cache = isCacheByName(seen, name);
    if (isGrowing(seen, cache)) {
      return LeftoverKind.GROWING;
    }
    boolean leaks =
        logging ? holdsLoggingContext(seen, user) : !cache && holdsContext(seen, context);
    return !leaks
        ? LeftoverKind.CACHE
        : seen.inherited ? LeftoverKind.INHERITED : LeftoverKind.LEFT;
  }

  static boolean isCacheByName(Sighting seen, String name) {
    String user = seen.key.usedBy.isEmpty() ? name : seen.key.usedBy.get(0);
    // The library by the field's owner: the user of a method reference such as TENANT::get is the
    // JDK.
    return Hints.loggingContext(user) == null
        && (Hints.isPerThreadLibrary(name)
            || Hints.suggestsCache(name.substring(name.lastIndexOf('.') + 1))
            || Hints.suggestsCache(ownType(seen)));
  }

  private static String ownType(Sighting seen) {
    return Frames.isJdk(seen.valueType) ? "" : Frames.simpleName(seen.valueType);
  }

  private static boolean isGrowing(Sighting seen, boolean meantToFill) {
    return seen.grew >= GROWTH_STEPS
        && seen.runsSinceGrowth < RUNS_UNTIL_LEVEL
        && seen.size >= (meantToFill ? GROWN_CACHE_SIZE : GROWN_SIZE);
  }

  /** Logback also keeps its last operation, and a read-only copy that any logging task may make. */
  private static boolean holdsLoggingContext(Sighting seen, String user) {
    boolean copy = user.startsWith("ch.qos.logback.") && seen.valueType.contains("Unmodifiable");
    return seen.nature.hasIdentity() && seen.nature != Nature.IDENTITY && !copy;
  }

  /** An inherited reference is no stale copy: parent and workers are meant to see one value. */
  private static boolean isShared(Sighting seen) {
    return seen.valueType.equals("java.util.concurrent.atomic.AtomicReference");
  }

  private static boolean holdsContext(Sighting seen, boolean namedLikeContext) {
    if (seen.type == null) {
      // Nobody saw it being set. An inherited value was, by another thread; any other may be an
      // initial value.
      return seen.nature.hasIdentity() && (seen.inherited ? !isShared(seen) : namedLikeContext);
    }
    boolean replacedOften = seen.replaced >= REPLACED_OFTEN;
    switch (seen.nature) {
      case IDENTITY:
        return seen.setBlindly || seen.replaced > 0 || (namedLikeContext && seen.wasSet);
      case OBJECT_WITH_IDENTITY:
      case COLLECTION_WITH_IDENTITY:
        return seen.setBlindly
            || seen.changedInPlace
            || replacedOften
            || (namedLikeContext && seen.wasSet);
      case PLAIN_OBJECT:
      case FLAG:
        return namedLikeContext && (seen.setBlindly || replacedOften);
      default:
        return false;
    }
  }
}
