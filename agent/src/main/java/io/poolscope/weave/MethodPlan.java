package io.poolscope.weave;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps to weave into the methods of one name. */
public final class MethodPlan {
  final String name;
  final List<HookCall> steps = new ArrayList<>();
  final Set<Callee> callees = new LinkedHashSet<>();
  private final String descriptorPrefix;
  private boolean optional;
  private boolean callsInOneOverload;

  MethodPlan(String name, String descriptorPrefix) {
    this.name = name;
    this.descriptorPrefix = descriptorPrefix;
  }

  /** Not every version of the class has this method. */
  public MethodPlan optional() {
    optional = true;
    return this;
  }

  /** Only one of the overloads makes the calls, and which one depends on the version. */
  public MethodPlan callsInOneOverload() {
    callsInOneOverload = true;
    return this;
  }

  public HookCall onEntry() {
    return add(HookCall.Place.ENTRY, null);
  }

  public HookCall onReturn() {
    return add(HookCall.Place.RETURN, null);
  }

  /** {@link Operand#TOP} is the exception, which goes on unchanged. */
  public HookCall onThrow() {
    return add(HookCall.Place.THROW, null);
  }

  public HookCall before(Callee callee) {
    return add(HookCall.Place.BEFORE_CALL, callee);
  }

  public HookCall after(Callee callee) {
    return add(HookCall.Place.AFTER_CALL, callee);
  }

  /** Throws IllegalStateException unless these, all that it was applied to, are as planned. */
  void requireFit(List<WovenMethod> overloads) {
    boolean returns = false;
    for (WovenMethod overload : overloads) {
      returns |= overload.returns();
    }
    if (overloads.isEmpty() ? !optional : (!returns && hasStepAt(HookCall.Place.RETURN))) {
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

  boolean keepsReceipt() {
    for (HookCall step : steps) {
      if (step.keepsReceipt()) {
        return true;
      }
    }
    return false;
  }

  boolean hasStepAt(HookCall.Place place) {
    for (HookCall step : steps) {
      if (step.place == place) {
        return true;
      }
    }
    return false;
  }

  boolean matches(String method, String descriptor) {
    return name.equals(method) && descriptor.startsWith(descriptorPrefix);
  }

  private HookCall add(HookCall.Place place, @Nullable Callee callee) {
    HookCall step = new HookCall(place, callee);
    steps.add(step);
    if (callee != null) {
      callees.add(callee);
    }
    return step;
  }
}
