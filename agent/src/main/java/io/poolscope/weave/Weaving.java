package io.poolscope.weave;

import java.util.Arrays;
import java.util.List;

/** The hooks for one target. */
public abstract class Weaving {
  /** What does not work if this weaving fails, as the start of a sentence. */
  final String loss;

  /** Internal names. */
  final List<String> classes;

  public Weaving(String loss, String... classes) {
    this.loss = loss;
    this.classes = Arrays.asList(classes);
  }

  /** Asked about every class that the JVM loads, so it must be quick and load nothing. */
  public boolean covers(String className) {
    return classes.contains(className);
  }

  /**
   * Asked once a second until it is. Only then is it woven, for a class that the JVM always loads
   * and that is costly to retransform.
   */
  public boolean isDue() {
    return true;
  }

  /** Whether {@link #isDue} may be false. This is asked at the start, and must load nothing. */
  public boolean isDeferred() {
    return false;
  }

  public abstract void plan(String className, String superName, ClassPlan plan);
}
