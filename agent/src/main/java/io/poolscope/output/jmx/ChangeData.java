package io.poolscope.output.jmx;

import io.poolscope.model.Change;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.Document;
import io.poolscope.output.text.ChangeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change, which a client gets as CompositeData. Every name here is public, and fixed. */
public final class ChangeData {
  private final Change change;
  private final boolean dryRun;

  ChangeData(Change change, boolean dryRun) {
    this.change = change;
    this.dryRun = dryRun;
  }

  /** Null if nothing was changed. */
  public @Nullable Long getId() {
    return change.id;
  }

  public @Nullable String getTime() {
    return Document.timestamp(change.timeMillis);
  }

  public String getPool() {
    return change.pool;
  }

  public String getOperator() {
    return change.author.operator;
  }

  public String getSource() {
    return change.author.source.id();
  }

  public @Nullable String getReason() {
    return change.author.reason;
  }

  public SettingsData getBefore() {
    return new SettingsData(change.before);
  }

  public SettingsData getAfter() {
    return new SettingsData(change.after);
  }

  public List<String> getWarnings() {
    return change.warnings;
  }

  public @Nullable String getExpires() {
    return Document.timestamp(change.expiresMillis);
  }

  public @Nullable Long getUndoes() {
    return change.undoes;
  }

  public @Nullable Long getUndoneBy() {
    return change.undoneBy;
  }

  /** The change in words, with its warnings. */
  public String getSummary() {
    return ChangeText.outcome(new ChangeJson.Outcome(change, dryRun)).trim();
  }

  public boolean isDryRun() {
    return dryRun;
  }
}
