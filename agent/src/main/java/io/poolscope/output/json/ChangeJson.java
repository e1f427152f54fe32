package io.poolscope.output.json;

import io.poolscope.model.Change;
import io.poolscope.model.Changes;

/** Changes as routes, reports and the audit file spell them. */
public final class ChangeJson {
  private ChangeJson() {}

  public static Fields log(Changes changes) {
    return new Fields()
        .with("changes", Fields.each(changes.kept, ChangeJson::change))
        .with("dropped", changes.dropped)
        .with("control", changes.allowed ? "on" : "off");
  }

  public static Fields change(Change change) {
    return new Fields()
        .with("id", change.id)
        .withTime("time", change.timeMillis)
        .with("pool", change.pool)
        .with("operator", change.author.operator)
        .with("source", change.author.source.id())
        .with("before", PoolJson.settings(change.before))
        .with("after", PoolJson.settings(change.after))
        .with("reason", change.author.reason)
        .with("warnings", change.warnings)
        .withTime("expires", change.expiresMillis)
        .with("undoes", change.undoes)
        .with("undoneBy", change.undoneBy);
  }
}
