package demo.leaks;

import java.util.HashMap;
import java.util.Map;

/** Context that is an object or a map, where a look at the ThreadLocal alone shows no change. */
public final class ForgottenContext {
  private static final ThreadLocal<RequestContext> SET_ONCE = new ThreadLocal<>();
  private static final ThreadLocal<RequestContext> IN_PLACE =
      ThreadLocal.withInitial(() -> new RequestContext(null));
  private static final ThreadLocal<Map<String, String>> ATTRIBUTES =
      ThreadLocal.withInitial(HashMap::new);

  private final Requests requests;

  public ForgottenContext(String name) {
    requests = new Requests(name);
  }

  /** The first user's context serves all later users. */
  public void setOnce() {
    requests.serve(
        user ->
            () -> {
              if (SET_ONCE.get() == null) {
                SET_ONCE.set(new RequestContext(user));
              }
            });
  }

  public void changeInPlace() {
    requests.serve(user -> () -> IN_PLACE.get().user = user);
  }

  public void changeInPlaceAndReset() {
    requests.serve(
        user ->
            () -> {
              IN_PLACE.get().user = user;
              IN_PLACE.get().user = null;
            });
  }

  public void changeMap() {
    requests.serve(user -> () -> ATTRIBUTES.get().put("user", user));
  }

  public void changeMapAndEmptyIt() {
    requests.serve(
        user ->
            () -> {
              ATTRIBUTES.get().put("user", user);
              ATTRIBUTES.get().clear();
            });
  }

  /** How often anybody called a method of a context object. The application never does. */
  public int callsOnContexts() {
    return RequestContext.CALLS.get();
  }
}
