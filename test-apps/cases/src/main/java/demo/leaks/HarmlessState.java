package demo.leaks;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.MDC;

/** Values that stay on a worker and are nobody's context, whatever they are called. */
public final class HarmlessState {
  private static final ThreadLocal<String> CURRENT_TENANT = new ThreadLocal<>();
  private static final ThreadLocal<AtomicReference<RequestContext>> SESSION =
      new InheritableThreadLocal<>();
  private static final ThreadLocal<RequestContext> ACTIVE_SESSION = new InheritableThreadLocal<>();
  private static final ThreadLocal<Output> REQUEST_OUTPUT = ThreadLocal.withInitial(Output::new);

  private final String name;

  public HarmlessState(String name) {
    this.name = name;
  }

  public void constants() {
    MDC.clear();
    new Requests(name)
        .serve(
            user ->
                () -> {
                  MDC.put("broker", "localhost");
                  MDC.put("tenant", "default");
                  CURRENT_TENANT.set("default");
                });
  }

  public void restoredInANewReference() {
    SESSION.set(new AtomicReference<>(new RequestContext("build")));
    new Requests(name)
        .serve(
            user ->
                () -> {
                  RequestContext old = SESSION.get().get();
                  SESSION.set(new AtomicReference<>(new RequestContext(user)));
                  SESSION.set(new AtomicReference<>(old));
                });
  }

  /** Each caller has its own, and hands it to its task. */
  public void inheritedAndNeverRead() {
    ACTIVE_SESSION.set(new RequestContext("first"));
    new Requests(name)
        .serve(
            user -> {
              RequestContext own = new RequestContext(user);
              ACTIVE_SESSION.set(own);
              return () -> {
                RequestContext old = ACTIVE_SESSION.get();
                ACTIVE_SESSION.set(own);
                ACTIVE_SESSION.set(old);
              };
            });
  }

  public void reusedBuffer() {
    new Requests(name).serve(user -> () -> REQUEST_OUTPUT.get().send(user));
  }

  private static final class Output {
    private final List<ByteArrayOutputStream> pages = new ArrayList<>();
    private final List<String> owners = new ArrayList<>(Collections.singleton("requests"));

    void send(String text) {
      if (pages.isEmpty()) {
        pages.add(new ByteArrayOutputStream());
        owners.add("pages");
      }
      pages.get(0).write(text.length());
      pages.get(0).reset();
    }
  }
}
