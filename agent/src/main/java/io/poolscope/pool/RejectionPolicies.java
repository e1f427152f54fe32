package io.poolscope.pool;

import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** The JDK's rejection handlers, by the names that the manual gives them. */
public final class RejectionPolicies {
  private static final String[] NAMES = {"abort", "caller-runs", "discard", "discard-oldest"};

  private RejectionPolicies() {}

  public static RejectedExecutionHandler handler(String policy) {
    switch (policy) {
      case "abort":
        return new ThreadPoolExecutor.AbortPolicy();
      case "caller-runs":
        return new ThreadPoolExecutor.CallerRunsPolicy();
      case "discard":
        return new ThreadPoolExecutor.DiscardPolicy();
      case "discard-oldest":
        return new ThreadPoolExecutor.DiscardOldestPolicy();
      default:
        throw new IllegalArgumentException(policy);
    }
  }

  /** For an application's own handler, the name of its class. */
  public static String nameOf(Object handler) {
    for (String name : NAMES) {
      if (handler(name).getClass() == handler.getClass()) {
        return name;
      }
    }
    return handler.getClass().getName();
  }

  /**
   * What a handler of the application's own goes by: its class, without the address of a lambda.
   */
  public static String nameOfOwn(String className) {
    int lambda = className.indexOf("$$Lambda");
    return lambda < 0 ? className : className.substring(0, lambda) + "$$Lambda";
  }
}
