package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names that the configuration gives in place of the agent's own. Null keeps the agent's. */
public interface BusinessNames {
  BusinessNames NONE =
      new BusinessNames() {
        @Override
        public @Nullable String pool(String ownName) {
          return null;
        }

        @Override
        public @Nullable String task(String ownName) {
          return null;
        }
      };

  @Nullable String pool(String ownName);

  /** Task types that get the same name are summed. */
  @Nullable String task(String ownName);

  /** The last that fits a class wins. */
  default List<TaskField> taskFields() {
    return Collections.emptyList();
  }
}
