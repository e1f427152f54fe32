package io.poolscope.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Eventually;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Callers of a service that a test has started, each of which asks again as soon as it has an
 * answer or gives up.
 */
final class HttpLoad implements AutoCloseable {
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final HttpRequest request;
  private final AtomicInteger answers = new AtomicInteger();
  private volatile boolean closed;

  HttpLoad(String port, String path, int callers) {
    request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .timeout(Duration.ofSeconds(30))
            .build();
    for (int i = 0; i < callers; i++) {
      ask();
    }
  }

  private void ask() {
    var unused =
        client
            .sendAsync(request, HttpResponse.BodyHandlers.discarding())
            .whenComplete(
                (answer, failure) -> {
                  answers.addAndGet(answer != null && answer.statusCode() == 200 ? 1 : 0);
                  if (!closed) {
                    ask();
                  }
                });
  }

  void awaitAnswers(int count) {
    Eventually.holds(() -> assertThat(answers.get()).isGreaterThanOrEqualTo(count));
  }

  @Override
  public void close() {
    closed = true;
  }
}
