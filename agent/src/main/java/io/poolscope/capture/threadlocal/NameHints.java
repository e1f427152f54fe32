package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What names say about a ThreadLocal's purpose. */
final class NameHints {
  private static final String[] CACHE_WORDS = {
    "cache",
    "buf",
    "format",
    "parser",
    "digest",
    "cipher",
    "random",
    "recycl",
    "reusable",
    "builder",
    "scratch",
    "memo",
    "coder",
    "codec",
    "marshal",
    "mapper",
    "serializ",
    "matcher",
    "pool",
    "counter",
    "stats",
    "statistic",
    "kryo",
    "factory",
    "jaxb",
    "histogram",
  };

  private static final String[] CONTEXT_WORDS = {
    "context",
    "ctx",
    "user",
    "session",
    "tenant",
    "principal",
    "auth",
    "request",
    "trace",
    "transaction",
    "mdc",
    "current",
    "subject",
    "account",
    "customer",
    "correlation",
  };

  /** Libraries that keep per-thread state on purpose, and change it from task to task. */
  private static final String[] PER_THREAD_LIBRARIES = {
    "ch.qos.logback.",
    "org.apache.logging.",
    "org.apache.log4j.",
    "io.netty.",
    "com.fasterxml.",
    "tools.jackson.",
    "com.zaxxer.",
    "org.h2.",
    "org.apache.tomcat.",
    "org.apache.catalina.",
    "org.apache.coyote.",
    "org.eclipse.jetty.",
    "io.micrometer.",
    "io.opentelemetry.",
    "com.google.",
    "com.alibaba.fastjson",
    "org.apache.lucene.",
    "kotlin",
    "scala.",
    "groovy.",
    "org.codehaus.",
    "org.mockito.",
    "org.junit.",
    "org.eclipse.sisu.",
    "net.bytebuddy.",
    "com.codahale.",
    "io.prometheus.",
    "org.postgresql.",
    "com.mysql.",
  };

  private static final ClassValue<Boolean> CACHE_TYPES =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return suggestsCache(Frames.simpleName(type.getName()));
        }
      };

  private NameHints() {}

  static boolean suggestsCache(Class<?> type) {
    return CACHE_TYPES.get(type);
  }

  static boolean suggestsCache(String name) {
    return containsAny(name, CACHE_WORDS);
  }

  static boolean suggestsContext(String name) {
    return containsAny(name, CONTEXT_WORDS);
  }

  static boolean isPerThreadLibrary(String className) {
    return Frames.isJdk(className) || Frames.startsWithAny(className, PER_THREAD_LIBRARIES);
  }

  /** The public name of the logging context that this class implements, if it does. */
  static @Nullable String loggingContext(String className) {
    if (className.endsWith("MDCAdapter")) {
      return "org.slf4j.MDC";
    }
    return className.startsWith("org.apache.logging.log4j.") && className.contains("ThreadContext")
        ? "org.apache.logging.log4j.ThreadContext"
        : null;
  }

  private static boolean containsAny(String name, String[] words) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (String word : words) {
      if (lower.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
