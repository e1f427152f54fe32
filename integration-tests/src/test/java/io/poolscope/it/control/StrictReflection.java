package io.poolscope.it.control;

import static net.bytebuddy.matcher.ElementMatchers.nameMatches;

import io.poolscope.it.harness.Jvm;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.pool.TypePool;

/** Stands in for JDK 26: a Field class whose setters refuse the final fields of named modules. */
final class StrictReflection {
  private StrictReflection() {}

  /** Returns a folder to patch java.base with. */
  static Path writeFor(Jvm jvm) throws IOException {
    String name = Field.class.getName();
    ClassFileLocator classes;
    try (FileSystem jdk =
        FileSystems.newFileSystem(
            URI.create("jrt:/"), Map.of("java.home", jvm.jdk().home().toString()))) {
      Path original = jdk.getPath("/modules/java.base/java/lang/reflect/Field.class");
      classes =
          new ClassFileLocator.Compound(
              ClassFileLocator.Simple.of(name, Files.readAllBytes(original)),
              ClassFileLocator.ForClassLoader.ofSystemLoader());
    }
    Path folder = Files.createDirectory(jvm.folder().resolve("java.base"));
    new ByteBuddy()
        .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
        .decorate(TypePool.Default.WithLazyResolution.of(classes).describe(name).resolve(), classes)
        .visit(Advice.to(StrictReflection.class).on(nameMatches("set(Int|Long|Boolean)?")))
        .make()
        .saveIn(folder.toFile());
    return folder;
  }

  @Advice.OnMethodEnter
  static void refuse(@Advice.This Field field) throws IllegalAccessException {
    if (Modifier.isFinal(field.getModifiers()) && field.getDeclaringClass().getModule().isNamed()) {
      throw new IllegalAccessException("cannot set a final field");
    }
  }
}
