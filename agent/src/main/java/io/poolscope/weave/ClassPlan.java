package io.poolscope.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** What to weave into one class. It applies whole or not at all. */
public final class ClassPlan {
  private final List<MethodPlan> methods = new ArrayList<>();
  private final List<String> missingFields = new ArrayList<>();

  /** Woven code that read a missing field would throw into the application. */
  public void requireField(String name, String descriptor) {
    missingFields.add(name.concat(descriptor));
  }

  public MethodPlan method(String name) {
    return method(name, "(");
  }

  public MethodPlan method(String name, String descriptorPrefix) {
    MethodPlan plan = new MethodPlan(name, descriptorPrefix);
    methods.add(plan);
    return plan;
  }

  /**
   * Returns null if the class has none of the planned places, and throws IllegalStateException if
   * they are not as planned.
   */
  public byte @Nullable [] applyTo(ClassReader reader) {
    Map<String, Integer> localCounts = survey(reader);
    if (!missingFields.isEmpty()) {
      throw new IllegalStateException("its field " + missingFields.get(0) + " is missing");
    }
    List<WovenMethod> woven = new ArrayList<>();
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            MethodPlan plan = planFor(name, descriptor);
            Integer locals = localCounts.get(name.concat(descriptor));
            if (plan == null || locals == null || (access & Opcodes.ACC_BRIDGE) != 0) {
              return out;
            }
            WovenMethod method =
                new WovenMethod(out, reader.getClassName(), access, descriptor, locals, plan);
            woven.add(method);
            return method;
          }
        },
        ClassReader.EXPAND_FRAMES);
    requireFit(woven);
    for (WovenMethod method : woven) {
      if (method.isChanged()) {
        return writer.toByteArray();
      }
    }
    return null;
  }

  private void requireFit(List<WovenMethod> woven) {
    for (MethodPlan plan : methods) {
      List<WovenMethod> overloads = new ArrayList<>();
      for (WovenMethod method : woven) {
        if (method.plan() == plan) {
          overloads.add(method);
        }
      }
      plan.requireFit(overloads);
    }
  }

  /** Ticks the required fields off, and returns the number of locals of each planned method. */
  private Map<String, Integer> survey(ClassReader reader) {
    Map<String, Integer> counts = new HashMap<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            missingFields.remove(name.concat(descriptor));
            return null;
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            if (planFor(name, descriptor) == null) {
              return null;
            }
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public void visitMaxs(int maxStack, int maxLocals) {
                counts.put(name.concat(descriptor), maxLocals);
              }
            };
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return counts;
  }

  private @Nullable MethodPlan planFor(String name, String descriptor) {
    for (MethodPlan method : methods) {
      if (method.matches(name, descriptor)) {
        return method;
      }
    }
    return null;
  }
}
