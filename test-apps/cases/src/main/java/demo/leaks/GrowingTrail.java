package demo.leaks;

import java.util.ArrayList;
import java.util.List;

/** Each task adds to a list that nobody empties. */
public final class GrowingTrail {
  private static final ThreadLocal<List<String>> TRAIL = ThreadLocal.withInitial(ArrayList::new);

  private final Requests requests;

  public GrowingTrail(String name) {
    requests = new Requests(name);
  }

  public void grow() {
    requests.serve(user -> () -> TRAIL.get().add(user));
  }
}
