package io.poolscope.weave;

import net.bytebuddy.jar.asm.Opcodes;

/** A value that woven code passes to a hook. */
public abstract class Operand {
  /** The value on top of the stack: a call's last argument, or a result. It must come first. */
  public static final Operand TOP = new Instruction(Opcodes.DUP);

  public static final Operand NULL = new Instruction(Opcodes.ACONST_NULL);
  public static final Operand TRUE = new Instruction(Opcodes.ICONST_1);
  public static final Operand FALSE = new Instruction(Opcodes.ICONST_0);

  public static final Operand THIS =
      new Operand() {
        @Override
        void push(WovenMethod method) {
          method.code().visitVarInsn(Opcodes.ALOAD, 0);
        }
      };

  /** What an earlier step of the same invocation kept, or null. */
  public static final Operand KEPT =
      new Operand() {
        @Override
        void push(WovenMethod method) {
          method.code().visitVarInsn(Opcodes.ALOAD, method.keptSlot());
        }
      };

  /** The long that the last hook of the same invocation to return one has returned, or -1. */
  public static final Operand RECEIPT =
      new Operand() {
        @Override
        void push(WovenMethod method) {
          method.code().visitVarInsn(Opcodes.LLOAD, method.receiptSlot());
        }
      };

  abstract void push(WovenMethod method);

  public static Operand argument(int index) {
    return new Operand() {
      @Override
      void push(WovenMethod method) {
        method.pushArgument(index);
      }
    };
  }

  /** A field of the woven class, or of one nested in it if {@code nested} is like "$Worker". */
  public static Operand field(Operand target, String nested, String name, String descriptor) {
    return new Operand() {
      @Override
      void push(WovenMethod method) {
        fieldOf(target, method.owner() + nested, name, descriptor).push(method);
      }
    };
  }

  /** A field of another class, which the woven one may read. */
  public static Operand fieldOf(Operand target, String owner, String name, String descriptor) {
    return new Operand() {
      @Override
      void push(WovenMethod method) {
        target.push(method);
        method.code().visitFieldInsn(Opcodes.GETFIELD, owner, name, descriptor);
      }
    };
  }

  private static final class Instruction extends Operand {
    private final int opcode;

    Instruction(int opcode) {
      this.opcode = opcode;
    }

    @Override
    void push(WovenMethod method) {
      method.code().visitInsn(opcode);
    }
  }
}
