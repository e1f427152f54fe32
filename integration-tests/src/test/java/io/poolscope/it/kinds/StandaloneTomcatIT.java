package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.Client;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** Tomcat started from a server.xml, and a WAR that its manager application deploys. */
class StandaloneTomcatIT {
  private static final String REQUESTS = "http-nio-127.0.0.1-auto-1-exec";
  private static final String SERVER =
      """
      <Server port="-1">
        <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"/>
        <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>
        <Service name="Catalina">
          <Connector address="127.0.0.1" port="0"/>
          <Engine name="Catalina" defaultHost="localhost">
            <Host name="localhost" appBase="webapps" autoDeploy="false"/>
          </Engine>
        </Service>
      </Server>
      """;
  private static final String MANAGER =
      """
      <web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="4.0" metadata-complete="true">
        <servlet>
          <servlet-name>manager</servlet-name>
          <servlet-class>org.apache.catalina.manager.ManagerServlet</servlet-class>
        </servlet>
        <servlet-mapping>
          <servlet-name>manager</servlet-name>
          <url-pattern>/text/*</url-pattern>
        </servlet-mapping>
      </web-app>
      """;
  private static final String WEB =
      """
      <web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="4.0" metadata-complete="true">
        <servlet>
          <servlet-name>orders</servlet-name>
          <servlet-class>demo.kinds.OrdersServlet</servlet-class>
          <load-on-startup>1</load-on-startup>
        </servlet>
        <servlet-mapping>
          <servlet-name>orders</servlet-name>
          <url-pattern>/index.txt</url-pattern>
        </servlet-mapping>
      </web-app>
      """;

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void aRedeployedWarsLoaderIsCollectedAndItsFindingsStay(Jvm jvm) throws Exception {
    Path home = install(jvm.folder());
    Host host =
        jvm.launch()
            .flags("-Dcatalina.home=" + home)
            .libraries("tomcat-embed-core", "tomcat-annotations-api")
            .program("org.apache.catalina.startup.Bootstrap", "start")
            .start();
    int port =
        Integer.parseInt(
            host.process().awaitStderr("Starting ProtocolHandler.*-(\\d+)\"").group(1));
    Client client = new Client(port, 200);

    for (int deployment = 1; deployment <= 2; deployment++) {
      client.send(20);
      int failures = 20 * deployment;
      host.awaitPool("orders", now -> assertThat(now.count("tasks.failed")).isEqualTo(failures));
      assertThat(host.awaitAlarm("threadlocal-leak", REQUESTS).toString())
          .contains("OrdersServlet.USER");
      assertThat(manage(port, "undeploy?path=/", new byte[0])).startsWith("OK");
      assertThat(manage(port, "deploy?path=/", war())).startsWith("OK");
    }

    // Tomcat collects garbage, and then lists each stopped application whose loader is left.
    Eventually.holds(
        () ->
            assertThat(manage(port, "findleaks?statusLine=true", new byte[0]))
                .startsWith("OK - No memory leaks"));
    assertThat(host.awaitAlarm("swallowed-exception", "orders").toString()).contains("OutOfStock");
    assertThat(host.pool(REQUESTS).count("tasks.failed")).isZero();
    assertThat(client.stop()).isZero();
  }

  private static String manage(int port, String command, byte[] upload) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/manager/text/" + command))
            .method(
                upload.length == 0 ? "GET" : "PUT", HttpRequest.BodyPublishers.ofByteArray(upload))
            .build();
    return HttpClient.newBuilder()
        .proxy(HttpClient.Builder.NO_PROXY)
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .send(request, HttpResponse.BodyHandlers.ofString())
        .body();
  }

  private static Path install(Path folder) throws IOException {
    Path home = folder.resolve("tomcat");
    Map<String, String> files =
        Map.of(
            "conf/server.xml",
            SERVER,
            "webapps/manager/WEB-INF/web.xml",
            MANAGER,
            "webapps/manager/META-INF/context.xml",
            "<Context privileged='true'/>");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(home.resolve(file.getKey()).getParent());
      Files.writeString(home.resolve(file.getKey()), file.getValue());
    }
    Files.write(home.resolve("webapps/ROOT.war"), war());
    return home;
  }

  private static byte[] war() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream war = new JarOutputStream(bytes);
        Stream<Path> classes = Files.list(Project.CASES.resolve("demo/kinds"))) {
      war.putNextEntry(new JarEntry("WEB-INF/web.xml"));
      war.write(WEB.getBytes(UTF_8));
      for (Path file : classes.toList()) {
        if (file.getFileName().toString().startsWith("OrdersServlet")) {
          war.putNextEntry(new JarEntry("WEB-INF/classes/demo/kinds/" + file.getFileName()));
          Files.copy(file, war);
        }
      }
    }
    return bytes.toByteArray();
  }
}
