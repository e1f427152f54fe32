package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.AgentInfo;
import io.poolscope.model.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who wrote a document, and when. */
public class HeaderJson extends Document {
  /** Rises only when a field changes its meaning or goes away. */
  public static final long SCHEMA = 1;

  public @Nullable Long schema;
  public @Nullable String time;
  public Agent agent = new Agent();

  HeaderJson() {}

  HeaderJson(AgentInfo info, Snapshot snapshot) {
    schema = SCHEMA;
    time = timestamp(snapshot.timeMillis);
    agent = new Agent(info, snapshot);
  }

  /** Whether this version cannot be sure what the fields mean. */
  public boolean isNewer() {
    return schema != null && schema > SCHEMA;
  }

  public static final class Agent extends Document {
    public @Nullable String app;
    public @Nullable String version;
    public @Nullable Long pid;
    public @Nullable String java;
    public @Nullable String mode;
    public @Nullable Long observedMillis;
    public @Nullable Long hookErrors;
    public List<String> degraded = emptyList();
    public List<String> unmatched = emptyList();

    public Agent() {}

    Agent(AgentInfo agent, Snapshot snapshot) {
      app = agent.app;
      version = agent.version;
      pid = agent.pid;
      java = agent.java;
      mode = agent.mode;
      observedMillis = snapshot.observedMillis;
      hookErrors = agent.hookErrors;
      degraded = agent.degraded;
      unmatched = agent.unmatched;
    }
  }
}
