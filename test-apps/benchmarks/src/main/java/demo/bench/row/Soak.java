package demo.bench.row;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.Questions;
import demo.bench.host.SoakHost;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Scrapes and resizes a host that has a small heap, and follows that heap. Only the last quarter is
 * judged, because the agent's bounded stores, such as 15 minutes of history, fill before that.
 */
record Soak(Plan plan, Report report) {
  private static final int READINGS = 40;
  private static final long SCRAPE_PAUSE_MILLIS = 2000;
  private static final String POOL_ROUTE = "/pools/" + SoakHost.STEADY_POOL;
  private static final List<String> ROUTES =
      List.of("/stats", "/metrics", "/findings?all=true", "/failures", "/leaks", "/changes");

  void run() throws IOException, InterruptedException {
    Duration duration = plan.duration(20 * 60, 40);
    List<String> options = new ArrayList<>(Plan.EXACT_HEAP);
    options.addAll(List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"));
    try (Child host = Child.start(plan.host(Contender.POOLSCOPE, options, SoakHost.class))) {
      Agent agent = host.awaitAgent();
      host.awaitLine(Questions.READY);
      Operator operator = new Operator(agent, token(host));

      SimpleRegression lastQuarter = new SimpleRegression();
      long start = System.nanoTime();
      for (int reading = 1; reading <= READINGS; reading++) {
        Duration due = duration.multipliedBy(reading).dividedBy(READINGS);
        operator.workUntil(start + due.toNanos());
        double megabytes = host.ask(Questions.HEAP) / 1e6;
        report.figure("MB after GC at " + due.toSeconds() + " s", Samples.of(megabytes));
        if (4 * reading >= 3 * READINGS) {
          lastQuarter.addData(reading, megabytes);
        }
      }
      double cores = (double) host.cpuTime().toNanos() / (System.nanoTime() - start);
      agent.awaitCompleted(host.ask(Questions.STOP));

      report.figure("cores used by the host", Samples.of(cores));
      Samples growth = Samples.of(lastQuarter.getSlope() * READINGS / 4);
      report.judge("MB of growth in the last quarter, fitted", growth, Target.atMost(0.25));
    }
  }

  private String token(Child host) throws IOException, InterruptedException {
    try (Child tool =
        Child.start(List.of("-jar", plan.agentJar().toString(), "token", "" + host.pid()))) {
      tool.awaitSuccess();
      return tool.awaitLine("");
    }
  }

  /** Reads every route and resizes a pool, over and over. Any refusal fails the soak. */
  private static final class Operator {
    private final HttpClient client =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Agent agent;
    private final String token;
    private int size = 4;

    Operator(Agent agent, String token) {
      this.agent = agent;
      this.token = token;
    }

    void workUntil(long deadlineNanos) throws IOException, InterruptedException {
      do {
        long leftMillis = (deadlineNanos - System.nanoTime()) / 1_000_000;
        Thread.sleep(Math.max(0, Math.min(SCRAPE_PAUSE_MILLIS, leftMillis)));
        for (String route : ROUTES) {
          send(request(route));
        }
        send(request(POOL_ROUTE));
        resize();
      } while (deadlineNanos - System.nanoTime() > 0);
    }

    private void resize() throws IOException, InterruptedException {
      size = size == 4 ? 6 : 4;
      String body = "{\"core\": %d, \"max\": %d, \"reason\": \"soak\"}".formatted(size, size);
      send(
          request(POOL_ROUTE)
              .header("Content-Type", "application/json")
              .method("PATCH", HttpRequest.BodyPublishers.ofString(body)));
    }

    private HttpRequest.Builder request(String route) {
      return HttpRequest.newBuilder(URI.create(agent.url() + route))
          .header("Authorization", "Bearer " + token)
          .timeout(Duration.ofSeconds(30));
    }

    private void send(HttpRequest.Builder request) throws IOException, InterruptedException {
      HttpResponse<String> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new IOException(response + ": " + response.body());
      }
    }
  }
}
