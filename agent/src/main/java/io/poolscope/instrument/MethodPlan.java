package io.poolscope.instrument;

import java.util.ArrayList;
import java.util.List;

/** The steps to weave into the methods of one name. */
final class MethodPlan {
  final String name;
  final List<Step> steps = new ArrayList<>();
  private final String descriptorPrefix;
  private boolean optional;

  MethodPlan(String name, String descriptorPrefix) {
    this.name = name;
    this.descriptorPrefix = descriptorPrefix;
  }

  /** Not every version of the class has this method. */
  MethodPlan optional() {
    optional = true;
    return this;
  }

  Step onEntry() {
    return add(Step.Place.ENTRY, "");
  }

  Step onReturn() {
    return add(Step.Place.RETURN, "");
  }

  /** {@link Operand#TOP} is the exception, which goes on unchanged. */
  Step onThrow() {
    return add(Step.Place.THROW, "");
  }

  Step before(String callee) {
    return add(Step.Place.BEFORE_CALL, callee);
  }

  Step after(String callee) {
    return add(Step.Place.AFTER_CALL, callee);
  }

  boolean isOptional() {
    return optional;
  }

  boolean matches(String method, String descriptor) {
    return name.equals(method) && descriptor.startsWith(descriptorPrefix);
  }

  private Step add(Step.Place place, String callee) {
    Step step = new Step(place, callee);
    steps.add(step);
    return step;
  }
}
