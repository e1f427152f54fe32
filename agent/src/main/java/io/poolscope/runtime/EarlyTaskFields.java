package io.poolscope.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.poolscope.config.BadConfiguration;
import io.poolscope.config.Configuration;
import io.poolscope.config.ConfigurationSource;
import io.poolscope.config.ServerAccess;
import io.poolscope.model.TaskField;
import io.poolscope.task.NameFields;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file's names.task-fields before the first task. The rest of the configuration can come
 * later, but a task that has been counted under its class cannot be given its name afterwards.
 */
final class EarlyTaskFields implements Runnable {
  private static final long PATIENCE_MILLIS = 5000;

  private final String file;
  private volatile List<TaskField> fields = Collections.emptyList();

  private EarlyTaskFields(String file) {
    this.file = file;
  }

  /** The host's main waits for this, so a disk that hangs holds only another thread. */
  static void use(@Nullable String location) {
    if (location == null || location.contains("://")) {
      return;
    }
    EarlyTaskFields reading = new EarlyTaskFields(location);
    Thread thread = new AgentThreads("config").newThread(reading);
    try {
      thread.start();
      thread.join(PATIENCE_MILLIS);
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    } catch (OutOfMemoryError ignored) {
      // There is no thread for it, so the names come with the rest.
    }
    NameFields.use(reading.fields);
  }

  @Override
  public void run() {
    try {
      byte[] document = ConfigurationSource.of(file, ServerAccess.NONE).read();
      // Only who has the key pays for the parser here. The zeros are those of UTF-16.
      if (new String(document, ISO_8859_1).replace("\0", "").contains("task-fields")) {
        fields = Configuration.parse(document, System.getenv()).names.taskFields();
      }
    } catch (BadConfiguration ignored) {
      // It is told when the document is read for its other parts.
    }
  }
}
