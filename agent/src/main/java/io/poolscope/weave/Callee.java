package io.poolscope.weave;

import org.jspecify.annotations.Nullable;

/**
 * A method that a woven method calls, and how often it does. An earlier agent can have added calls
 * of the same name: the owner and descriptor tell most of them apart, and the number shows the
 * rest. Steps at the same call share one instance.
 */
public final class Callee {
  private static final String WOVEN_CLASS = "";

  private final String owner;
  private final String name;
  private final String descriptor;
  private final @Nullable Callee alternative;
  private final int fewest;
  private final int most;

  private Callee(
      String owner,
      String name,
      String descriptor,
      @Nullable Callee alternative,
      int fewest,
      int most) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.alternative = alternative;
    this.fewest = fewest;
    this.most = most;
  }

  /** Called once. An owner that starts with a slash is the end of a name, for shaded copies. */
  public static Callee of(String owner, String name, String descriptor) {
    return new Callee(owner, name, descriptor, null, 1, 1);
  }

  /** A method of the woven class itself, called once. */
  public static Callee own(String name, String descriptor) {
    return of(WOVEN_CLASS, name, descriptor);
  }

  /** What another version of the class calls in its place. The number is of both together. */
  public Callee or(Callee other) {
    Callee rest = alternative == null ? other : alternative.or(other);
    return new Callee(owner, name, descriptor, rest, fewest, most);
  }

  public Callee times(int calls) {
    return times(calls, calls);
  }

  /** For a number that differs between versions of the class. */
  public Callee times(int atLeast, int atMost) {
    return new Callee(owner, name, descriptor, alternative, atLeast, atMost);
  }

  /** Not every version of the class makes this call. */
  public Callee optional() {
    return times(0, most);
  }

  boolean matches(String wovenClass, String calledOwner, String calledName, String calledType) {
    boolean isOwner =
        owner.startsWith("/")
            ? calledOwner.endsWith(owner)
            : calledOwner.equals(owner.equals(WOVEN_CLASS) ? wovenClass : owner);
    return (isOwner && name.equals(calledName) && descriptor.equals(calledType))
        || (alternative != null
            && alternative.matches(wovenClass, calledOwner, calledName, calledType));
  }

  void requireCount(String method, int calls) {
    if (calls < fewest || calls > most) {
      throw new IllegalStateException(
          "its method "
              + method
              + " has changed: the number of its calls of "
              + name
              + " is "
              + calls
              + ", not "
              + (fewest == most ? "" : fewest + " to ")
              + most);
    }
  }
}
