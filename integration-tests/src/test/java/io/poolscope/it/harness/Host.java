package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running program, and the agent in it as a user sees it from outside. */
public final class Host {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** In either format of the log. */
  private static final String LISTENING =
      "(?:\\[poolscope] |\"message\":\")listening on (http://[^\\s\"]+)";

  private static final Pattern STILL_LISTENING =
      Pattern.compile("(?s)" + LISTENING + "(?!.*\\[poolscope] detached)");

  private final Child process;
  private final Scope scope;
  private final Jdk jdk;
  private final String options;
  private final AgentHealth health;
  private final AtomicInteger commands = new AtomicInteger();
  private volatile @Nullable String url;
  private @Nullable String token;

  Host(Child process, Scope scope, Jdk jdk, String options, AgentHealth health) {
    this.health = health;
    this.process = process;
    this.scope = scope;
    this.jdk = jdk;
    this.options = options;
  }

  public Child process() {
    return process;
  }

  public long pid() {
    return process.pid();
  }

  /** Constructs a case in the host, which keeps it for good. */
  public Case create(Class<?> type, Object... args) {
    return create(type.getName(), args);
  }

  public Case create(String className, Object... args) {
    return new Case(this, command("new", className, args));
  }

  String command(String target, String name, Object... args) {
    int id = commands.incrementAndGet();
    Stream<Object> words = Stream.concat(Stream.of(id, target, name), Stream.of(args));
    process.send(words.map(String::valueOf).collect(Collectors.joining("\t")));
    MatchResult answer = process.awaitStdout("^#" + id + " (ok|failed) (.*)");
    assertThat(answer.group(1)).as("%s: %s", name, answer.group(2)).isEqualTo("ok");
    return answer.group(2);
  }

  /** Attaches with the launch's options, and returns what the command printed. */
  public Exit attach() {
    Exit attach = poolscope("attach", pid(), options).succeeded();
    Matcher printed = Pattern.compile("http://\\S+").matcher(attach.stdout());
    url = printed.find() ? printed.group() : null;
    return attach;
  }

  public void attachIfAbsent() {
    if (url == null) {
      attach();
    }
  }

  public synchronized Exit detach() {
    assertHealthy();
    url = null;
    token = null;
    return poolscope("detach", pid()).succeeded();
  }

  /** Takes the URL from stderr, for an agent that came by another way than the launch's mode. */
  public void awaitListening() {
    url = process.awaitStderr(LISTENING).group(1).replace("0.0.0.0", "127.0.0.1");
  }

  /** Ends the program's stdin, which makes the driver exit, and waits for the exit. */
  public Exit exit() {
    assertHealthy();
    return process.awaitExit();
  }

  public String url() {
    return Objects.requireNonNull(url, "No agent listens in this host");
  }

  /** The agent's own token. The first call runs the {@code token} command. */
  public synchronized String token() {
    if (token == null) {
      token = poolscope("token", pid()).succeeded().stdout().strip();
    }
    return token;
  }

  /** Any request. Headers are names and values in turn; there is no token unless they hold one. */
  public HttpResponse<String> request(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .timeout(Child.PATIENCE)
            .method(
                method,
                body.isEmpty()
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    try {
      return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(method + " " + path + " got no answer: " + e, e);
    }
  }

  /** A GET that may well get no answer. */
  public Optional<HttpResponse<String>> requestIfAnswered(String path) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url() + path)).timeout(Duration.ofSeconds(2)).build();
    try {
      return Optional.of(HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
    } catch (IOException | InterruptedException none) {
      return Optional.empty();
    }
  }

  public HttpResponse<String> requestWithToken(String method, String path, String json) {
    return request(
        method,
        path,
        json,
        "Authorization",
        "Bearer " + token(),
        "Content-Type",
        "application/json");
  }

  /** The body of a GET without a token, which must succeed. */
  public String text(String path) {
    return bodyOf(request("GET", path, ""));
  }

  public Json get(String path) {
    return Json.parse(text(path));
  }

  public Json getWithToken(String path) {
    return Json.parse(bodyOf(requestWithToken("GET", path, "")));
  }

  /** A PATCH with the token, which must succeed. */
  public Json patch(String path, String json) {
    return Json.parse(bodyOf(requestWithToken("PATCH", path, json)));
  }

  public Json pool(String name) {
    return get("/pools/" + name);
  }

  /** Reads a route until the assertions hold, and returns that reading. */
  public Json await(String path, Consumer<Json> assertions) {
    AtomicReference<Json> reading = new AtomicReference<>();
    Eventually.holds(
        () -> {
          reading.set(get(path));
          assertions.accept(reading.get());
        });
    return reading.get();
  }

  public Json awaitPool(String name, Consumer<Json> assertions) {
    return await("/pools/" + name, assertions);
  }

  /** Waits for a finding above {@code info}. */
  public Json awaitAlarm(String rule, String pool) {
    return awaitAlarm(rule, pool, any -> {});
  }

  /** Also for what stacks add to a finding: on a busy machine they are read seconds apart. */
  public Json awaitAlarm(String rule, String pool, Consumer<Json> assertions) {
    Json findings =
        await("/findings", all -> assertions.accept(new Findings(all).openAlarm(rule, pool)));
    return new Findings(findings).openAlarm(rule, pool);
  }

  /** Waits until the agent's verdict on the whole JVM is this one. */
  public Json awaitVerdict(String verdict) {
    return await(
        "/findings", all -> assertThat(all.text("verdict")).as("%s", all).isEqualTo(verdict));
  }

  /** The pool's findings above {@code info} that hold now. */
  public List<Json> alarms(String pool) {
    return new Findings(get("/findings")).alarms(pool);
  }

  /** Waits until the agent has added this many seconds to the pool's history. */
  public void awaitTicks(String pool, int ticks) {
    int before = awaitPool(pool, unused -> {}).list("history.submitted").size();
    awaitPool(
        pool,
        now ->
            assertThat(now.list("history.submitted").size())
                .isGreaterThanOrEqualTo(before + ticks));
  }

  /**
   * Waits out every rule that could fire for these pools' loads, and fails if one of the pools has
   * no row or ever had an alarm. A case whose pool has come to rest is taken to be done with it.
   */
  public void assertQuiet(String pool, String... others) {
    // Another program than the driver may end its main, and then an idle pool is an alarm too.
    boolean driven = commands.get() > 0;
    List<QuietWatch> watches =
        Stream.concat(Stream.of(pool), Stream.of(others))
            .map(name -> driven ? QuietWatch.untilRest(name) : QuietWatch.inFull(name))
            .toList();
    boolean over =
        Eventually.comesTrue(
            QuietWatch.PATIENCE,
            () -> {
              Json stats = get(QuietWatch.STATS);
              Findings findings = Findings.everIn(this);
              return watches.stream().filter(watch -> !watch.isOver(stats, findings)).count() == 0;
            });
    assertThat(over).as("%s", watches).isTrue();
  }

  void assertHealthy() {
    // A command such as doctor may have attached the agent.
    Matcher running = STILL_LISTENING.matcher(process.stderr());
    if (url == null && running.find()) {
      url = running.group(1).replace("0.0.0.0", "127.0.0.1");
    }
    if (url != null && process.isAlive()) {
      HttpResponse<String> open = request("GET", "/stats", "");
      health.check(open.statusCode() == 401 ? getWithToken("/stats") : Json.parse(bodyOf(open)));
    }
  }

  private Exit poolscope(Object... args) {
    return scope.spawn(Jvm.poolscopeCommand(jdk, args), Map.of(), Jvm.DEADLINE).awaitExit();
  }

  private static String bodyOf(HttpResponse<String> response) {
    assertThat(response.statusCode())
        .as("%s: %s", response.request(), response.body())
        .isEqualTo(200);
    return response.body();
  }
}
