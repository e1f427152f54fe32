package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.History;
import io.poolscope.model.Occupation;
import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread group, with its whole history and the places at which its threads are. */
public final class ThreadGroupDetailJson extends ThreadGroupJson.WithHistory {
  private static final int MAX_PLACES = 20;

  public List<Place> places = emptyList();

  ThreadGroupDetailJson() {}

  public ThreadGroupDetailJson(ThreadGroupSnapshot group, Snapshot snapshot) {
    super(group, snapshot, History.SECONDS);
    places = each(group.places.subList(0, Math.min(MAX_PLACES, group.places.size())), Place::new);
  }

  public static final class Place extends Document {
    public @Nullable Integer threads;
    public @Nullable Boolean working;
    public @Nullable String cause;
    public @Nullable String library;
    public @Nullable String frame;
    public @Nullable String thread;
    public @Nullable Long stillMillis;
    public List<String> stack = emptyList();

    Place() {}

    Place(ThreadPlace place) {
      threads = place.threads;
      working = place.occupation != Occupation.IDLE;
      cause = place.activity.cause.id();
      library = place.activity.library;
      frame = place.activity.frame;
      thread = place.thread;
      stillMillis = place.stillMillis;
      stack = place.activity.stack;
    }
  }
}
