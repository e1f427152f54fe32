package io.poolscope.weave;

import io.poolscope.jvm.JavaVersion;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import org.jspecify.annotations.Nullable;

/** Puts the hooks into their classes, and takes them out again. */
public final class Weaver {
  private final Instrumentation instrumentation;
  private final List<Weaving> deferred = new ArrayList<>();
  private volatile Weaving[] weavings;
  private final Set<String> problems = ConcurrentHashMap.newKeySet();
  private final Set<String> handled = ConcurrentHashMap.newKeySet();
  private final ClassFileTransformer transformer = new Transformer();

  private Weaver(Instrumentation instrumentation, List<Weaving> weavings) {
    this.instrumentation = instrumentation;
    List<Weaving> atOnce = new ArrayList<>();
    for (Weaving weaving : weavings) {
      (weaving.isDeferred() ? deferred : atOnce).add(weaving);
    }
    this.weavings = atOnce.toArray(new Weaving[0]);
  }

  /**
   * The hook classes must have been defined. A class that is not loaded yet is left so, since an
   * agent that comes later may be able to weave it only while it loads.
   */
  public static Weaver install(Instrumentation instrumentation, List<Weaving> weavings) {
    Weaver weaver = new Weaver(instrumentation, weavings);

    if (hidesSharedClasses()) {
      weaver.loadJdkTargets();
    }
    instrumentation.addTransformer(weaver.transformer, true);
    weaver.retransform(weaver.weavings);
    return weaver;
  }

  /** Once a second. */
  public synchronized void weaveWhatIsDue() {
    for (int i = deferred.size() - 1; i >= 0; i--) {
      Weaving weaving = deferred.get(i);
      if (weaving.isDue()) {
        Weaving[] more = Arrays.copyOf(weavings, weavings.length + 1);
        more[more.length - 1] = weaving;
        weavings = more;
        deferred.remove(i);
        retransform(new Weaving[] {weaving});
      }
    }
  }

  public synchronized void restore() {
    deferred.clear();
    instrumentation.removeTransformer(transformer);
    retransform(weavings);
  }

  /** The JVM goes on without a word when there is no heap to weave a class in. */
  public void reportMissedClasses() {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = internalName(type);
      if (firstWeavingOf(name) != null && handled.add(name)) {
        report(name, "the JVM loaded it without the agent, as it does when the heap is full");
      }
    }
  }

  /** A sentence for each class that could not be woven. */
  public List<String> problems() {
    List<String> sorted = new ArrayList<>(problems);
    Collections.sort(sorted);
    return sorted;
  }

  /**
   * JDK 8 shows no transformer a class from its shared archive. -javaagent turns that archive off.
   */
  private static boolean hidesSharedClasses() {
    return JavaVersion.FEATURE == 8 && System.getProperty("java.vm.info", "").contains("sharing");
  }

  private void loadJdkTargets() {
    for (Weaving weaving : weavings) {
      for (String name : weaving.classes) {
        try {
          Class.forName(name.replace('/', '.'), false, null);
        } catch (ClassNotFoundException ignored) {
          // It is a library's, or a later JDK's.
        }
      }
    }
  }

  private void retransform(Weaving[] among) {
    List<Class<?>> targets = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (firstWeavingOf(internalName(type), among) != null
          && instrumentation.isModifiableClass(type)) {
        targets.add(type);
      }
    }
    // One pause for all of them. If the JVM refuses, find out for which.
    if (retransform(targets.toArray(new Class<?>[0])) != null) {
      for (Class<?> type : targets) {
        Throwable refusal = retransform(type);
        if (refusal != null) {
          report(internalName(type), refusal);
        }
      }
    }
  }

  private @Nullable Throwable retransform(Class<?>... types) {
    try {
      instrumentation.retransformClasses(types);
      return null;
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      return e;
    }
  }

  private @Nullable Weaving firstWeavingOf(String className) {
    return firstWeavingOf(className, weavings);
  }

  private static @Nullable Weaving firstWeavingOf(String className, Weaving[] among) {
    for (Weaving weaving : among) {
      if (weaving.covers(className)) {
        return weaving;
      }
    }
    return null;
  }

  private void report(String className, Object cause) {
    handled.add(className);
    Weaving weaving = Objects.requireNonNull(firstWeavingOf(className));
    problems.add(
        weaving.loss
            + ": "
            + className.replace('/', '.')
            + " could not be instrumented ("
            + cause
            + ").");
  }

  private static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private final class Transformer implements ClassFileTransformer {
    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String className,
        @Nullable Class<?> redefined,
        @Nullable ProtectionDomain domain,
        byte[] bytes) {
      if (className == null || firstWeavingOf(className) == null) {
        return null;
      }
      try {
        ClassReader reader = new ClassReader(bytes);
        ClassPlan plan = new ClassPlan();
        for (Weaving weaving : weavings) {
          if (weaving.covers(className)) {
            weaving.plan(className, reader.getSuperName(), plan);
          }
        }
        byte[] woven = plan.applyTo(reader);
        handled.add(className);
        return woven;
      } catch (RuntimeException | LinkageError e) {
        report(className, e);
        return null;
      }
    }
  }
}
