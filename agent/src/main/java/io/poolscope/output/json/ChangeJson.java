package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Change;
import io.poolscope.model.Changes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change as routes, reports and the audit file spell it. */
public class ChangeJson extends Document {
  public @Nullable Long id;
  public @Nullable String time;
  public @Nullable String pool;
  public @Nullable String operator;
  public @Nullable String source;
  public SettingsJson before = new SettingsJson();
  public SettingsJson after = new SettingsJson();
  public @Nullable String reason;
  public List<String> warnings = emptyList();
  public @Nullable String expires;
  public @Nullable Long undoes;
  public @Nullable Long undoneBy;

  ChangeJson() {}

  public ChangeJson(Change change) {
    id = change.id;
    time = timestamp(change.timeMillis);
    pool = change.pool;
    operator = change.author.operator;
    source = change.author.source.id();
    before = new SettingsJson(change.before);
    after = new SettingsJson(change.after);
    reason = change.author.reason;
    warnings = change.warnings;
    expires = timestamp(change.expiresMillis);
    undoes = change.undoes;
    undoneBy = change.undoneBy;
  }

  /** The answer to a resize or a revert. */
  public static final class Outcome extends ChangeJson {
    public @Nullable Boolean dryRun;

    Outcome() {}

    public Outcome(Change change, boolean dryRun) {
      super(change);
      this.dryRun = dryRun;
    }
  }

  /** The answer of /changes. */
  public static final class Listing extends Document {
    public List<ChangeJson> changes = emptyList();
    public @Nullable Long dropped;
    public @Nullable String control;

    Listing() {}

    public Listing(Changes log) {
      changes = each(log.kept, ChangeJson::new);
      dropped = log.dropped;
      control = log.allowed ? "on" : "off";
    }
  }
}
