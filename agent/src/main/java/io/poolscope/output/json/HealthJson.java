package io.poolscope.output.json;

import io.poolscope.model.AgentInfo;

/** The answer of /health. */
public final class HealthJson extends Document {
  public String status;

  public HealthJson(AgentInfo agent) {
    status = agent.degraded.isEmpty() ? "ok" : "degraded";
  }
}
