package demo.leaks;

import java.util.concurrent.ExecutionException;
import org.slf4j.MDC;

/** Tasks put the user into SLF4J's MDC, whichever library is behind it. */
public final class ForgottenMdc {
  private final Requests requests;

  public ForgottenMdc(String name) {
    MDC.clear();
    requests = new Requests(name);
  }

  public void leak() {
    requests.serve(user -> () -> MDC.put("user", user));
  }

  public void remove() {
    requests.serve(user -> () -> MDC.putCloseable("user", user).close());
  }

  public void clear() {
    requests.serve(
        user ->
            () -> {
              MDC.put("user", user);
              MDC.clear();
            });
  }

  public String seenByNextTask() throws InterruptedException, ExecutionException {
    return requests.ask(() -> MDC.get("user"));
  }
}
