package io.poolscope.control.editor;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.JavaVersion;
import io.poolscope.jvm.JvmAccess;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Whether final fields, such as a queue's capacity, can be changed in this JVM, and the change.
 * Some compilers build such a field into their code, and the JVM's flags may forbid the write.
 */
final class FinalFields {
  private static final String MUTATION_MODE = "--illegal-final-field-mutation=";
  private static final String MAY_MUTATE = "--enable-final-field-mutation=";

  private static final @Nullable List<String> FLAGS = flags();

  /** Null if the flags forbid it, or a trial has failed. */
  private static final @Nullable FinalWriter WRITER = isForbidden() ? null : triedWriter();

  /** Why a write to a final field would fail, or compiled code miss it. Null if neither holds. */
  static final @Nullable String OBSTACLE = obstacle();

  private FinalFields() {}

  static boolean isWritable(Field field) {
    return WRITER != null || !Modifier.isFinal(field.getModifiers());
  }

  /** For any accessible field, final or not. */
  static void set(Field field, Object target, Object value) throws ReflectiveOperationException {
    if (Modifier.isFinal(field.getModifiers())) {
      requireNonNull(WRITER).set(field, target, value);
    } else {
      field.set(target, value);
    }
  }

  private static @Nullable String obstacle() {
    if (isForbidden()) {
      return "it runs with " + MUTATION_MODE + "deny. Add " + MAY_MUTATE + "ALL-UNNAMED";
    }
    return WRITER == null
        ? "it does not let the agent write a final field. Change the capacity in the application"
        : distrust();
  }

  /** The JDK would not stop the writer, but whoever gave that flag wants no such write. */
  private static boolean isForbidden() {
    boolean denied = false;
    boolean enabled = false;
    for (String flag : FLAGS == null ? Collections.<String>emptyList() : FLAGS) {
      denied = flag.startsWith(MUTATION_MODE) ? flag.endsWith("=deny") : denied;
      enabled |= flag.startsWith(MAY_MUTATE) && flag.contains("ALL-UNNAMED");
    }
    return denied && !enabled;
  }

  /** Tried on a queue of the agent's own, so that a dry run knows what the real change would do. */
  private static @Nullable FinalWriter triedWriter() {
    return JvmAccess.privileged(
        new JvmAccess.Reflection<FinalWriter>() {
          @Override
          protected @Nullable FinalWriter lookUp() throws ReflectiveOperationException {
            FinalWriter writer = new FinalWriter(JavaVersion.FEATURE == 8);
            LinkedBlockingQueue<Object> trial = new LinkedBlockingQueue<>(1);
            writer.set(LinkedBlockingQueue.class.getDeclaredField("capacity"), trial, 2);
            return trial.remainingCapacity() == 2 ? writer : null;
          }
        });
  }

  private static @Nullable String distrust() {
    String vm = System.getProperty("java.vm.name", "");
    List<String> flags = FLAGS;
    if (flags == null || !(vm.contains("HotSpot") || vm.contains("OpenJDK"))) {
      return "it is not known how " + vm + " compiles final fields";
    }
    if (isOn(flags, "TrustFinalNonStaticFields", false)) {
      return "it runs with -XX:+TrustFinalNonStaticFields";
    }
    boolean graalVm = System.getProperty("java.vm.version", "").contains("jvmci");
    return isOn(flags, "UseJVMCICompiler", graalVm) || isOn(flags, "UseGraalJIT", false)
        ? "its Graal compiler treats final fields as constants"
        : null;
  }

  private static boolean isOn(List<String> flags, String name, boolean byDefault) {
    boolean on = byDefault;
    for (String flag : flags) {
      on = flag.endsWith("+" + name) || (on && !flag.endsWith("-" + name));
    }
    return on;
  }

  private static @Nullable List<String> flags() {
    return JvmAccess.privileged(
        new JvmAccess.Reflection<List<String>>() {
          @Override
          protected List<String> lookUp() throws ReflectiveOperationException {
            if (JavaVersion.FEATURE == 8) {
              return ManagementFactory.getRuntimeMXBean().getInputArguments();
            }
            // In java.base, so also in a runtime without java.management.
            Class<?> vm = Class.forName("jdk.internal.misc.VM");
            JvmAccess.open(vm);
            String[] flags = (String[]) vm.getMethod("getRuntimeArguments").invoke(null);
            return Arrays.asList(flags == null ? new String[0] : flags);
          }
        });
  }
}
