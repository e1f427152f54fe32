package io.poolscope.output.jmx;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import java.security.AccessController;
import java.util.function.Function;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Whoever is calling an MBean on this thread. */
final class JmxCaller {
  private JmxCaller() {}

  /** A refusal leaves as a JDK exception: a client has no other. */
  static Change attempt(@Nullable String reason, Function<Author, Change> change) {
    // A console sends an empty field as an empty text.
    String given = reason == null || reason.trim().isEmpty() ? null : reason;
    try {
      return change.apply(new Author(name(), ChangeSource.JMX, given));
    } catch (ChangeRefused refused) {
      String hint =
          refused.why == ChangeRefused.Why.NEEDS_FORCE ? " Here that is forceResize." : "";
      throw refused.why == ChangeRefused.Why.INVALID
          ? new IllegalArgumentException(refused.getMessage())
          : new IllegalStateException(refused.getMessage() + hint);
    }
  }

  /** The user whom the JVM's connector has authenticated, if it has. */
  private static String name() {
    Subject subject = subject();
    return subject == null || subject.getPrincipals().isEmpty()
        ? ChangeSource.JMX.id()
        : subject.getPrincipals().iterator().next().getName();
  }

  private static @Nullable Subject subject() {
    try {
      return (Subject) Subject.class.getMethod("current").invoke(null);
    } catch (NoSuchMethodException beforeJava18) {
      return Subject.getSubject(AccessController.getContext());
    } catch (ReflectiveOperationException forbidden) {
      return null;
    }
  }
}
