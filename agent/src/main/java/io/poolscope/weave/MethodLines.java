package io.poolscope.weave;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Finds where a method starts in its source, to tell two lambdas apart. */
public final class MethodLines {
  private MethodLines() {}

  /** Null if the class file cannot be read or has no line numbers. */
  public static @Nullable Integer firstLine(Class<?> type, String method) {
    List<Integer> lines = new ArrayList<>();
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      new ClassReader(in)
          .accept(
              new ClassVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    String signature,
                    String[] exceptions) {
                  if (!name.equals(method)) {
                    return null;
                  }
                  return new MethodVisitor(Opcodes.ASM9) {
                    @Override
                    public void visitLineNumber(int line, Label start) {
                      lines.add(line);
                    }
                  };
                }
              },
              ClassReader.SKIP_FRAMES);
    } catch (IOException | RuntimeException unreadable) {
      return null;
    }
    return lines.isEmpty() ? null : Collections.min(lines);
  }
}
