package io.poolscope.model;

/** The parts of a frame as it is spelled: {@code a.B.run(B.java:7)}. */
public final class FrameText {
  private static final String LAMBDA = ".lambda$";

  private FrameText() {}

  /** With its class. */
  public static String method(String frame) {
    int end = frame.lastIndexOf('(');
    return end < 0 ? frame : frame.substring(0, end);
  }

  /** The same, where a lambda stands for the method that holds it. */
  public static String sourceMethod(String frame) {
    String method = method(frame);
    int lambda = method.indexOf(LAMBDA);
    int end = lambda < 0 ? -1 : method.indexOf('$', lambda + LAMBDA.length());
    return end < 0
        ? method
        : method.substring(0, lambda + 1) + method.substring(lambda + LAMBDA.length(), end);
  }

  public static String className(String frame) {
    String method = method(frame);
    return method.substring(0, Math.max(0, method.lastIndexOf('.')));
  }

  /** Negative if it has none. */
  public static int line(String frame) {
    String digits = frame.substring(frame.lastIndexOf(':') + 1).replace(")", "");
    return digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : -1;
  }
}
