package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import io.poolscope.it.harness.table.Sharing;
import java.util.function.Function;
import java.util.stream.Stream;

/** Real client libraries, with the application's line under them and their own loops beside it. */
final class LibraryCases {
  private static final String PACKAGE = "demo.libraries.";
  private static final Sharing CALLS = new Sharing("calls through libraries", 8);
  private static final Sharing UNLISTED = new Sharing("unlisted libraries", 6);
  private static final Sharing LOOPS = new Sharing("loops of libraries", 12);

  private LibraryCases() {}

  static Stream<CaseRow> rows() {
    Stream<CaseRow> calls =
        Stream.of("restClient", "webClient", "feign", "aws", "dubbo")
            .flatMap(
                client ->
                    Stream.of(
                        call(faulty(client, "backlog"), client, 600)
                            .noteInDumps()
                            .chain("remote-call")
                            .frame(PACKAGE + "RemoteCalls.lambda$" + client + "$"),
                        call(twin(client), client, 5)));
    Stream<CaseRow> others =
        Stream.of(
            invoices(faulty("invoices", "backlog"), "0.6")
                .noteInDumps()
                .cause("db-query")
                .frame(PACKAGE + "Mappers.findInvoice("),
            invoices(twin("invoices"), "0"),
            pages(faulty("pages", "threadlocal-leak"), true)
                .summary("PageMethod.LOCAL_PAGE", "Mappers.listInvoices("),
            pages(twin("pages"), false),
            redis(faulty("redis-lock", "backlog"), "redis-lock")
                .call("lock", false)
                .alsoInDumps()
                .cause("lock")
                .frame(PACKAGE + "RedisClients.reserve(")
                .finding(found -> assertThat(found.text("advice")).doesNotContain("timeout")),
            redis(twin("redis-lock"), "redis-lock").call("lock", true),
            redis(twin("taker"), "taker").call("takeWithRedisson"),
            redis(twin("popper"), "popper").call("popWithJedis"),
            idle("OkHttp-TaskRunner", "okHttp"),
            idle("Apollo-RemoteConfigLongPollService", "apollo"),
            idle("com.alibaba.nacos.client.Worker.longPolling.fixed", "nacos"),
            idle("AsyncGetter-thread", "mongo"),
            wrapper("vert.x-worker-thread")
                .call("vertx")
                .then(
                    run ->
                        assertThat(run.host().pool(run.pool()).list("taskTypes"))
                            .map(type -> type.text("name"))
                            .contains("Wrappers.renderInvoice")),
            wrapper("rpc").call("grpc", "rpc").then(LibraryCases::hasTheEntryOfItsWrapper),
            wrapper("Camel-shop-thread-Threads")
                .quiet("DubboServerHandler-thread")
                .call("numberedThreads"));
    return Stream.of(calls, others, unlistedRows()).flatMap(Function.identity());
  }

  private static Stream<CaseRow> unlistedRows() {
    Stream<CaseRow> twins =
        Stream.of("vibur", "failsafe", "cache2k", "ztExec", "xmemcached", "conversant")
            .map(library -> unlisted(twin(library), library, 5));
    return Stream.concat(
        twins,
        Stream.of(
            unlisted("vibur", "loadCart")
                .chain("db-connection", "remote-call")
                .summary("UnlistedLibraries.export("),
            unlisted("failsafe", "notifyCustomer")
                .chain("rate-limit")
                .advice("More threads will not help"),
            unlisted("cache2k", "convertPrice")
                .chain("lock", "remote-call")
                .summary("UnlistedLibraries.fetchRate(", "127.0.0.1:"),
            unlisted("ztExec", "makeThumbnail")
                .noteInDumps()
                .chain("subtask", "child-process")
                .advice("More threads help only if"),
            unlisted("xmemcached", "readSession").noteInDumps().chain("remote-call"),
            unlisted("conversant", "publish")
                .noteInDumps()
                .chain("subtask", "remote-call")
                .summary("full queue", "UnlistedLibraries.index(")));
  }

  private static CaseRow unlisted(String library, String method) {
    return unlisted(faulty(library, "backlog"), library, 1000)
        .alsoInDumps()
        .frame(PACKAGE + "UnlistedLibraries." + method + "(");
  }

  private static CaseRow unlisted(CaseRow row, String library, int millis) {
    return in(UNLISTED, row).program(PACKAGE + "UnlistedLibraries", library, millis).call(library);
  }

  private static CaseRow twin(String pool) {
    return healthy(pool).alsoInDumps().then(run -> run.host().awaitVerdict("healthy"));
  }

  private static CaseRow in(Sharing set, CaseRow row) {
    return row.sharing(set)
        .launch(
            launch ->
                launch
                    .classPath(Project.libraryCases())
                    .flags("-Xmx400m", "-Duser.home=.", "-Daws.disableEc2Metadata=true"));
  }

  private static CaseRow call(CaseRow row, String client, int millis) {
    return in(CALLS, row).program(PACKAGE + "RemoteCalls", client, millis).call(client);
  }

  private static CaseRow invoices(CaseRow row, String seconds) {
    return in(CALLS, row)
        .step(
            run ->
                run.create(
                    PACKAGE + "Mappers",
                    "invoices",
                    "org.postgresql.Driver",
                    run.server(Postgres.class, Postgres::start).url()))
        .call("query", seconds);
  }

  private static CaseRow pages(CaseRow row, boolean returnsEarly) {
    return in(LOOPS, row)
        .program(PACKAGE + "Mappers", "pages", "org.h2.Driver", "jdbc:h2:mem:pages")
        .call("page", returnsEarly);
  }

  private static CaseRow redis(CaseRow row, String pool) {
    return in(LOOPS, row)
        .step(
            run ->
                run.create(
                    PACKAGE + "RedisClients", pool, run.server(Redis.class, Redis::start).port()));
  }

  private static CaseRow idle(String pool, String client) {
    return in(LOOPS, twin(pool)).program(PACKAGE + "IdleClients").call(client);
  }

  private static CaseRow wrapper(String pool) {
    return in(LOOPS, healthy(pool)).program(PACKAGE + "Wrappers");
  }

  private static void hasTheEntryOfItsWrapper(CaseRun run) {
    run.host()
        .awaitPool(
            run.pool(),
            pool ->
                assertThat(pool.only("taskTypes", "name", "SerializingExecutor").list("entries"))
                    .anyMatch(
                        entry -> entry.text("frame").startsWith(PACKAGE + "Wrappers.stock(")));
  }
}
