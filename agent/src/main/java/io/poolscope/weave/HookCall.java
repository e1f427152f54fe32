package io.poolscope.weave;

import java.lang.reflect.Method;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One hook call at one place in a method. It leaves the stack as it found it. */
public final class HookCall {
  enum Place {
    ENTRY,
    RETURN,
    THROW,
    BEFORE_CALL,
    AFTER_CALL
  }

  static final int EVERY = -1;

  final Place place;
  private final @Nullable Callee callee;
  private int occurrence = EVERY;
  private boolean keepsResult;
  private @Nullable Method hook;
  private Operand[] operands = {};

  HookCall(Place place, @Nullable Callee callee) {
    this.place = place;
    this.callee = callee;
  }

  /** Only at this call of the callee, counting from 0 in the order of the bytecode. */
  public HookCall occurrence(int index) {
    occurrence = index;
    return this;
  }

  public void call(Class<?> hooks, String name, Operand... arguments) {
    for (Method candidate : hooks.getMethods()) {
      if (candidate.getName().equals(name) && candidate.getParameterCount() == arguments.length) {
        hook = candidate;
        operands = arguments;
        keepsResult = candidate.getReturnType() != void.class;
        return;
      }
    }
    throw new IllegalArgumentException("no hook " + name + " in " + hooks.getName());
  }

  /** Makes the value available as {@link Operand#KEPT}, as the result of a hook always is. */
  public void keep(Operand value) {
    operands = new Operand[] {value};
    keepsResult = true;
  }

  boolean matches(Place at, @Nullable Callee called, int index) {
    return place == at && callee == called && (occurrence == EVERY || occurrence == index);
  }

  void emit(WovenMethod method) {
    for (Operand operand : operands) {
      operand.push(method);
    }
    if (hook != null) {
      method
          .code()
          .visitMethodInsn(
              Opcodes.INVOKESTATIC,
              Type.getInternalName(hook.getDeclaringClass()),
              hook.getName(),
              Type.getMethodDescriptor(hook),
              false);
    }
    if (keepsResult) {
      method.code().visitVarInsn(Opcodes.ASTORE, method.keptSlot());
    }
  }
}
