package io.poolscope.output.json;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the list command prints. */
public final class JvmsJson extends Document {
  public List<Jvm> jvms = new ArrayList<>();

  public static final class Jvm extends Document {
    public @Nullable Long pid;
    public @Nullable String app;
    public @Nullable Boolean agent;
    public @Nullable String url;
  }
}
