package io.poolscope.config;

import io.poolscope.outbound.Endpoint;
import io.poolscope.outbound.Reply;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** A URL whose answer is the document itself. */
final class UrlSource extends ServerSource {
  private final @Nullable Endpoint endpoint;

  UrlSource(String url, ServerAccess access) {
    super(access, false);
    this.endpoint = Endpoint.parse(url);
  }

  @Override
  public byte[] read() throws BadConfiguration {
    if (endpoint == null) {
      throw new BadConfiguration("it is no valid http://, https://, nacos:// or apollo:// URL");
    }
    if (access.hasCredentials()) {
      throw new BadConfiguration(
          "config-credentials-file is for nacos:// and apollo://; this URL takes config-headers-file");
    }
    Reply reply = call(endpoint, Collections.emptyMap(), null);
    if (reply.status != 200) {
      throw refusal(reply, "");
    }
    return reply.body;
  }

  @Override
  public String toString() {
    return endpoint == null ? "URL" : "at " + endpoint;
  }
}
