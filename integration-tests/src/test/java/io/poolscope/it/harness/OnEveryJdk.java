package io.poolscope.it.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs a test, which takes a {@link Jvm}, on the build's JDK and those in POOLSCOPE_TEST_JDKS. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(JvmMatrix.class)
public @interface OnEveryJdk {
  Mode[] modes() default Mode.PREMAIN;
}
