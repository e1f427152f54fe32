package io.poolscope.instrument;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps to weave into the methods of one name. */
final class MethodPlan {
  final String name;
  final List<Step> steps = new ArrayList<>();
  final Set<Callee> callees = new LinkedHashSet<>();
  private final String descriptorPrefix;
  private boolean optional;
  private boolean callsInOneOverload;

  MethodPlan(String name, String descriptorPrefix) {
    this.name = name;
    this.descriptorPrefix = descriptorPrefix;
  }

  /** Not every version of the class has this method. */
  MethodPlan optional() {
    optional = true;
    return this;
  }

  /** Only one of the overloads makes the calls, and which one depends on the version. */
  MethodPlan callsInOneOverload() {
    callsInOneOverload = true;
    return this;
  }

  Step onEntry() {
    return add(Step.Place.ENTRY, null);
  }

  Step onReturn() {
    return add(Step.Place.RETURN, null);
  }

  /** {@link Operand#TOP} is the exception, which goes on unchanged. */
  Step onThrow() {
    return add(Step.Place.THROW, null);
  }

  Step before(Callee callee) {
    return add(Step.Place.BEFORE_CALL, callee);
  }

  Step after(Callee callee) {
    return add(Step.Place.AFTER_CALL, callee);
  }

  /** Throws IllegalStateException unless these, all that it was applied to, are as planned. */
  void requireFit(List<WovenMethod> overloads) {
    boolean returns = false;
    for (WovenMethod overload : overloads) {
      returns |= overload.returns();
    }
    if (overloads.isEmpty() ? !optional : (!returns && hasStepAt(Step.Place.RETURN))) {
      throw new IllegalStateException("its method " + name + " is missing or has changed");
    }
    for (Callee callee : callees) {
      int total = 0;
      for (WovenMethod overload : overloads) {
        total += overload.callsOf(callee);
        if (!callsInOneOverload) {
          callee.requireCount(name, overload.callsOf(callee));
        }
      }
      if (callsInOneOverload && !overloads.isEmpty()) {
        callee.requireCount(name, total);
      }
    }
  }

  boolean hasStepAt(Step.Place place) {
    for (Step step : steps) {
      if (step.place == place) {
        return true;
      }
    }
    return false;
  }

  boolean matches(String method, String descriptor) {
    return name.equals(method) && descriptor.startsWith(descriptorPrefix);
  }

  private Step add(Step.Place place, @Nullable Callee callee) {
    Step step = new Step(place, callee);
    steps.add(step);
    if (callee != null) {
      callees.add(callee);
    }
    return step;
  }
}
