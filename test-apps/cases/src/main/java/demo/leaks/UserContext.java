package demo.leaks;

import org.jspecify.annotations.Nullable;

/** Where an application keeps the current user. */
public final class UserContext {
  /** The start of every value that the cases put into a ThreadLocal. */
  public static final String SECRET = "alice-secret-";

  static final ThreadLocal<@Nullable String> CURRENT = new ThreadLocal<>();

  private UserContext() {}
}
