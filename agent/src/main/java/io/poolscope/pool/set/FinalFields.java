package io.poolscope.pool.set;

import io.poolscope.pool.JvmAccess;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue's capacity is a final field, and some compilers build such a field into their code. */
final class FinalFields {
  /** Why compiled code may miss a write to a final field in this JVM, or null if it cannot. */
  static final @Nullable String DISTRUST = distrust();

  private FinalFields() {}

  private static @Nullable String distrust() {
    String vm = System.getProperty("java.vm.name", "");
    List<String> flags = flags();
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
            if (System.getProperty("java.specification.version", "").equals("1.8")) {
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
