package io.poolscope.task;

import io.poolscope.jvm.ConstantPools;
import io.poolscope.jvm.JvmAccess;
import org.jspecify.annotations.Nullable;

/** Finds the method behind a lambda, which only the constant pool of its class names. */
public final class Lambdas {
  private Lambdas() {}

  public static boolean isLambda(Class<?> type) {
    return type.isSynthetic() && type.getName().contains("$$Lambda");
  }

  /** The name of the class in whose source it stands. */
  public static String hostOf(Class<?> lambda) {
    return lambda.getName().substring(0, lambda.getName().indexOf("$$Lambda"));
  }

  static TaskType typeOf(Class<?> lambda) {
    String host = hostOf(lambda);
    TaskType type =
        JvmAccess.privileged(
            new JvmAccess.Reflection<TaskType>() {
              @Override
              protected @Nullable TaskType lookUp() throws ReflectiveOperationException {
                String[] body = calledMethod(lambda);
                if (body == null) {
                  return null;
                }
                String owner = body[0].replace('/', '.');
                return new TaskType(
                    owner,
                    body[1],
                    owner.equals(host)
                        ? Class.forName(host, false, lambda.getClassLoader())
                        : null);
              }
            });
    return type != null ? type : new TaskType(host, "lambda", null);
  }

  /** Owner, name and descriptor. The class calls nothing else but for boxing and its own set-up. */
  private static String @Nullable [] calledMethod(Class<?> lambda)
      throws ReflectiveOperationException {
    for (Object entry : ConstantPools.entries(lambda, "getMemberRefInfoAt")) {
      String[] member = (String[]) entry;
      if (member[2].startsWith("(") && !isPlumbing(member[0], member[1])) {
        return member;
      }
    }
    return null;
  }

  private static boolean isPlumbing(String owner, String name) {
    return owner.contains("$$Lambda")
        || owner.startsWith("java/lang/invoke/")
        || (owner.startsWith("java/lang/")
            && (name.equals("<init>") || name.equals("valueOf") || name.endsWith("Value")));
  }
}
