package io.poolscope.output.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.poolscope.output.json.Json;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.stream.Stream;

/**
 * The dashboard as one HTML file, which either polls the agent or holds a report. Its policy allows
 * its own script and style, by their hashes, and nothing else.
 */
public final class Dashboard {
  private static final String ICON =
      "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none'"
          + " stroke='%232970e6' stroke-width='2.4' stroke-linecap='round'%3E"
          + "%3Ccircle cx='12' cy='12' r='10'/%3E%3Cpath d='M8 15v-3m4 3V8m4 7v-5'/%3E%3C/svg%3E";

  private final String style =
      Stream.of(
              "uplot/uPlot.min.css",
              "styles/theme.css",
              "styles/parts.css",
              "styles/frame.css",
              "styles/findings.css",
              "styles/rows.css",
              "styles/charts.css",
              "styles/pool.css",
              "styles/flame.css",
              "styles/timeline.css")
          .map(Resources::text)
          .collect(joining("\n"));
  private final String charts =
      "/*\n"
          + Resources.text("/META-INF/third-party/uplot/LICENSE")
          + "*/\n"
          + Resources.text("uplot/uPlot.iife.min.js");
  private final String script = ModuleBundle.of("main.js", Resources::text);

  /** The policy of the live page, for a header: only there can it forbid framing. */
  public String livePolicy() {
    return policy("'self'") + "; frame-ancestors 'none'";
  }

  public void writeLive(OutputStream out) throws IOException {
    out.write((opening("'self'") + closing()).getBytes(UTF_8));
  }

  public void writeReport(Object report, OutputStream out) throws IOException {
    out.write(opening("'none'").getBytes(UTF_8));
    out.write("<script type=\"application/json\" id=\"report\">".getBytes(UTF_8));
    Json.write(report, withoutMarkup(out));
    out.write(("</script>\n" + closing()).getBytes(UTF_8));
  }

  private String opening(String connectTo) {
    return "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        + ("<meta http-equiv=\"Content-Security-Policy\" content=\"" + policy(connectTo) + "\">\n")
        + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        + "<title>Poolscope</title>\n"
        + ("<link rel=\"icon\" href=\"" + ICON + "\">\n")
        + ("<style>" + style + "</style>\n")
        + "</head>\n<body>\n<div id=\"page\"></div>\n"
        + "<noscript>Poolscope's dashboard needs JavaScript.</noscript>\n"
        + "<dialog id=\"token\" aria-labelledby=\"token-title\"></dialog>\n";
  }

  private String closing() {
    return ("<script>" + charts + "</script>\n")
        + ("<script type=\"module\">" + script + "</script>\n")
        + "</body>\n</html>\n";
  }

  private String policy(String connectTo) {
    return "default-src 'none'"
        + ("; script-src " + hash(charts) + " " + hash(script))
        + ("; style-src " + hash(style))
        + ("; connect-src " + connectTo)
        + "; img-src data:; base-uri 'none'; form-action 'none'"
        + "; require-trusted-types-for 'script'; trusted-types 'none'";
  }

  /** In JSON a "&lt;" stands only in strings, where its escape cannot end the script element. */
  private static OutputStream withoutMarkup(OutputStream target) {
    return new FilterOutputStream(target) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        int start = offset;
        for (int at = offset; at < offset + length; at++) {
          if (bytes[at] == '<') {
            out.write(bytes, start, at - start);
            out.write("\\u003c".getBytes(UTF_8));
            start = at + 1;
          }
        }
        out.write(bytes, start, offset + length - start);
      }
    };
  }

  private static String hash(String source) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException absent) {
      throw new IllegalStateException(absent);
    }
  }
}
