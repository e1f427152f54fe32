package io.poolscope.config;

import io.poolscope.outbound.Endpoint;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A nacos:// or apollo:// URL, in its parts. */
final class CentreAddress {
  private static final Pattern SHAPE =
      Pattern.compile("(\\w+)(\\+https)?://([^/?#]*)/?([^?#]*)(?:\\?(.*))?");

  final List<String> path = new ArrayList<>();

  final Map<String, String> query = new HashMap<>();
  private final String origin;

  /** The form is for the message. */
  CentreAddress(String url, int defaultPort, String form) throws BadConfiguration {
    Matcher parts = SHAPE.matcher(url);
    if (!parts.matches()) {
      throw malformed(form);
    }
    if (parts.group(3).contains("@")) {
      throw new BadConfiguration("its URL has a login, which belongs in config-credentials-file");
    }
    boolean isSecure = parts.group(2) != null;
    origin =
        (isSecure ? "https://" : "http://")
            + parts.group(3)
            + (isSecure || parts.group(3).matches(".*:\\d+") ? "" : ":" + defaultPort);
    try {
      for (String segment : parts.group(4).split("/", 0)) {
        path.add(URLDecoder.decode(segment, "UTF-8"));
      }
      for (String pair : parts.group(5) == null ? new String[0] : parts.group(5).split("&", 0)) {
        String[] sides = pair.split("=", 2);
        query.put(sides[0], sides.length < 2 ? "" : URLDecoder.decode(sides[1], "UTF-8"));
      }
    } catch (IOException | IllegalArgumentException badEscape) {
      throw malformed(form);
    }
    if (path.contains("") || Endpoint.parse(origin) == null) {
      throw malformed(form);
    }
  }

  static BadConfiguration malformed(String form) {
    return new BadConfiguration("its URL is not of the form " + form);
  }

  /** The argument is encoded already. */
  Endpoint at(String pathAndQuery) {
    return Objects.requireNonNull(Endpoint.parse(origin + pathAndQuery));
  }

  /** Scheme, host and port, whether the rest is valid or not. */
  static String describe(String url) {
    return "at " + url.replaceFirst("(?s)://(?:.*@)?([^/?#]*).*", "://$1");
  }
}
