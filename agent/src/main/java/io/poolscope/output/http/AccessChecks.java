package io.poolscope.output.http;

import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** Decides who may ask: no foreign web page, and nobody without the token that a route needs. */
public final class AccessChecks {
  // Any port will do, as a tunnel changes it.
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile(
          "(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d{1,5})?",
          Pattern.CASE_INSENSITIVE);
  private static final String BEARER = "Bearer ";
  private static final String HOW_TO_GET_ONE =
      " Send \"Authorization: Bearer <token>\", or give the command --token;"
          + " \"java -jar poolscope.jar token <pid>\" prints one.";

  private final Tokens tokens;
  private final boolean onLoopback;
  private final boolean readsNeedToken;

  /** Host is checked on loopback only: elsewhere the agent cannot know its names. */
  public AccessChecks(Tokens tokens, boolean onLoopback, boolean readsNeedToken) {
    this.tokens = tokens;
    this.onLoopback = onLoopback;
    this.readsNeedToken = readsNeedToken;
  }

  /** A page that points its own name at 127.0.0.1 shows in Host, and any other page in Origin. */
  void refuseForeignPages(HttpRequest request) {
    String host = "";
    for (Header header : request.getHeaders("Host")) {
      host = header.getValue();
      if (onLoopback && !LOOPBACK_HOST.matcher(host).matches()) {
        throw new HttpError(
            403, "The Host \"" + host + "\" is not this machine. Use 127.0.0.1 or localhost.");
      }
    }
    for (Header header : request.getHeaders("Origin")) {
      String origin = header.getValue();
      if (!origin.equalsIgnoreCase("http://" + host)
          && !origin.equalsIgnoreCase("https://" + host)) {
        throw new HttpError(
            403, "A page from \"" + origin + "\" may not use the agent. Open the agent's own URL.");
      }
    }
  }

  /** The caller's name, or null for one who has no token and needs none. */
  @Nullable String operator(HttpRequest request, Route.Guard guard) {
    if (guard == Route.Guard.NEVER) {
      return null;
    }
    Header header = request.getFirstHeader("Authorization");
    String value = header == null ? "" : header.getValue();
    if (!value.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      if (guard == Route.Guard.ALWAYS || readsNeedToken) {
        throw new HttpError(401, "This needs a token." + HOW_TO_GET_ONE);
      }
      return null;
    }
    String operator = tokens.operatorOf(value.substring(BEARER.length()).trim());
    if (operator == null) {
      throw new HttpError(
          401, "The token is wrong; the agent's own changes at each start." + HOW_TO_GET_ONE);
    }
    return operator;
  }
}
