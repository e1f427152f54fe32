package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.outbound.Endpoint;
import io.poolscope.outbound.HttpClient;
import io.poolscope.outbound.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL whose answer is the document itself. */
final class UrlSource implements ConfigurationSource {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
  private static final int MAX_HEADER_BYTES = 16 * 1024;
  private static final Pattern HEADER = Pattern.compile("([\\w.-]+)\\s*:\\s*([\\t -~]+)");

  private final @Nullable Endpoint endpoint;
  private final @Nullable String headersFile;
  private final HttpClient caller = new HttpClient(TIME_LIMIT, Configuration.MAX_BYTES);

  UrlSource(String url, @Nullable String headersFile) {
    this.endpoint = Endpoint.parse(url);
    this.headersFile = headersFile;
  }

  @Override
  public byte[] read() throws BadConfiguration {
    if (endpoint == null) {
      throw new BadConfiguration("it is no valid http:// or https:// URL");
    }
    try {
      Reply reply = caller.call(endpoint, headers(), null);
      if (reply.status != 200) {
        throw new BadConfiguration("the server answered " + reply.describeStatus());
      }
      return reply.body;
    } catch (IOException unreachable) {
      throw new BadConfiguration("it cannot be fetched: " + unreachable.getMessage());
    }
  }

  /** Read for each request, so that a token can be rotated. */
  private Map<String, String> headers() throws BadConfiguration {
    Map<String, String> headers = new LinkedHashMap<>();
    if (headersFile == null) {
      return headers;
    }
    try {
      byte[] bytes = new FileSource(headersFile).read();
      if (bytes.length > MAX_HEADER_BYTES) {
        throw new BadConfiguration("it is over the limit of 16 KB");
      }
      String[] lines = new String(bytes, UTF_8).replace("\ufeff", "").split("\\R", -1);
      for (int i = 0; i < lines.length; i++) {
        String line = lines[i].trim();
        Matcher header = HEADER.matcher(line);
        if (header.matches()) {
          headers.put(header.group(1), header.group(2));
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          throw new BadConfiguration("line " + (i + 1) + " is not \"Name: value\"");
        }
      }
      return headers;
    } catch (BadConfiguration bad) {
      throw new BadConfiguration("config-headers-file " + headersFile + ": " + bad.getMessage());
    }
  }

  @Override
  public boolean isFile() {
    return false;
  }

  @Override
  public void close() {
    caller.close();
  }

  @Override
  public String toString() {
    return endpoint == null ? "URL" : "at " + endpoint;
  }
}
