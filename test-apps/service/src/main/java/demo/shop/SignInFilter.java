package demo.shop;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request's thread its user and a request id for the log. */
@Component
class SignInFilter extends OncePerRequestFilter {
  static final String USER_HEADER = "X-User";

  private static final ThreadLocal<String> CURRENT_USER = new ThreadLocal<>();

  private final AtomicLong requests = new AtomicLong();
  private final Faults faults;

  SignInFilter(Faults faults) {
    this.faults = faults;
  }

  static String currentUser() {
    return Objects.requireNonNullElse(CURRENT_USER.get(), "guest");
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    MDC.put("request", Long.toString(requests.incrementAndGet()));
    signIn(request);
    try {
      chain.doFilter(request, response);
    } finally {
      MDC.clear();
      if (!faults.isOn(Fault.LEAKED_USER)) {
        CURRENT_USER.remove();
      }
    }
  }

  /** A guest sets nothing, and so is taken for whoever was left on the thread. */
  private static void signIn(HttpServletRequest request) {
    String user = request.getHeader(USER_HEADER);
    if (user != null) {
      CURRENT_USER.set(user);
    }
  }
}
