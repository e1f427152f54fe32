package io.poolscope.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** An HTTP or HTTPS URL. Its user, path and query can be credentials, so it prints none of them. */
public final class Endpoint {
  /** Shorter parts of a URL are words such as "send", and no secrets. */
  private static final int SHORTEST_SECRET = 6;

  private final URI url;

  private Endpoint(URI url) {
    this.url = url;
  }

  /** Null if the text is no such URL. */
  public static @Nullable Endpoint parse(String text) {
    try {
      URI url = new URI(new URI(text).toASCIIString());
      boolean usable =
          String.valueOf(url.getScheme()).matches("https?")
              && server(url).matches("([\\w.-]+|\\[[\\w:.%]+])(:\\d{1,5})?")
              && new Endpoint(url).port() <= 65535;
      return usable ? new Endpoint(url) : null;
    } catch (URISyntaxException malformed) {
      return null;
    }
  }

  // URI.getHost is null for a name with an underscore, which container networks hand out.
  private static String server(URI url) {
    String authority = url.getRawAuthority();
    return authority == null ? "" : authority.substring(authority.lastIndexOf('@') + 1);
  }

  String server() {
    return server(url);
  }

  boolean isSecure() {
    return url.getScheme().equals("https");
  }

  String host() {
    return server().replaceFirst(":\\d+$", "").replaceAll("[\\[\\]]", "");
  }

  int port() {
    String server = server();
    if (server.matches(".*:\\d+")) {
      return Integer.parseInt(server.substring(server.lastIndexOf(':') + 1));
    }
    return isSecure() ? 443 : 80;
  }

  String pathAndQuery() {
    return (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
  }

  /** The Authorization header that the URL's user and password stand for. */
  @Nullable String basicAuthorization() {
    int at = url.getAuthority().lastIndexOf('@');
    return at < 0
        ? null
        : "Basic "
            + Base64.getEncoder()
                .encodeToString(url.getAuthority().substring(0, at).getBytes(UTF_8));
  }

  /** The same URL with more parameters, which must be encoded already. */
  public Endpoint withQuery(String parameters) {
    String origin = url.getScheme() + "://" + url.getRawAuthority();
    return new Endpoint(
        URI.create(origin + pathAndQuery() + (url.getRawQuery() == null ? "?" : "&") + parameters));
  }

  /** A server's words, without any part of the URL that they repeat. */
  public String conceal(String text) {
    String concealed = text;
    String parts = url.getRawUserInfo() + pathAndQuery() + "/" + url.getQuery();
    for (String part : parts.split("[/?&=:]", -1)) {
      if (part.length() >= SHORTEST_SECRET) {
        concealed = concealed.replace(part, "***");
      }
    }
    return concealed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Endpoint && url.equals(((Endpoint) other).url);
  }

  @Override
  public int hashCode() {
    return url.hashCode();
  }

  @Override
  public String toString() {
    return url.getScheme() + "://" + server();
  }
}
