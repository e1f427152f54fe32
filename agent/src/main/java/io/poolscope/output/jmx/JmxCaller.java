package io.poolscope.output.jmx;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.text.ChangeText;
import java.security.AccessController;
import java.util.function.Function;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Whoever is calling an MBean on this thread. */
final class JmxCaller {
  private JmxCaller() {}

  /** Returns the change in words. A refusal leaves as a JDK exception: a client has no other. */
  static String attempt(Function<Author, Change> change) {
    try {
      Change made = change.apply(new Author(name(), ChangeSource.JMX, null));
      return ChangeText.outcome(new ChangeJson.Outcome(made, false)).trim();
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
