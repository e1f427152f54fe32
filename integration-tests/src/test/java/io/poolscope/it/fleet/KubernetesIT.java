package io.poolscope.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import demo.fleet.Orders;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/**
 * The manifests and the manual's debug command against a real API server. There is no node, so no
 * pod runs.
 */
@Tag("soak")
class KubernetesIT {
  private static final Path MANIFESTS = Project.ROOT.resolve("deploy/kubernetes");

  private final int port = Loopback.freePort();

  @OnBuildJdk
  void theServerTakesThemAndTheAgentTakesWhatTheyGiveIt(Jvm jvm) throws Exception {
    startServer(jvm);

    kubectl(
            jvm,
            "apply",
            "--server-side",
            "--validate=strict",
            "--warnings-as-errors",
            "-f",
            MANIFESTS.resolve("orders.yaml"))
        .succeeded();

    Json pod =
        kubectl(jvm, "get", "deployment", "orders", "-o", "json")
            .succeeded()
            .json()
            .at("spec.template");
    Json stored =
        kubectl(jvm, "get", "configmap", "orders-poolscope", "-o", "json").succeeded().json();
    jvm.write("poolscope.yaml", stored.node().get("data").get("poolscope.yaml").asText());
    String flag =
        pod.list("spec.containers").get(0).only("env", "name", "JAVA_TOOL_OPTIONS").text("value");
    assertThat(flag).startsWith("-javaagent:/poolscope/poolscope.jar=");
    try (ChatMock chat = new ChatMock()) {
      Launch launch = jvm.launch().environment("POOLSCOPE_ALERT_URL", chat.url("slack"));
      for (String option :
          flag.split("=", 2)[1]
              .replace("/etc/poolscope/", "")
              .replace("0.0.0.0:9465", "127.0.0.1:0")
              .split(",", -1)) {
        launch.option(option.split("=", 2)[0], option.split("=", 2)[1]);
      }
      Host host = launch.start();
      host.create(Orders.class, "orderExecutor");
      Eventually.holds(() -> assertThat(chat.text("slack")).contains("orders on", "core 2 to 16"));
    }

    jvm.write(
        "pod.json",
        "{\"apiVersion\":\"v1\",\"kind\":\"Pod\",\"metadata\":{\"name\":\"running\"},\"spec\":"
            + pod.at("spec")
            + "}");
    kubectl(jvm, "create", "-f", "pod.json").succeeded();
    Matcher debug =
        Pattern.compile("kubectl (debug [^|]*?doctor 1)")
            .matcher(Files.readString(Project.ROOT.resolve("docs/kubernetes.md")));
    assertThat(debug.find()).isTrue();
    // Nothing runs that the command could attach its terminal to.
    String words =
        debug
            .group(1)
            .replace("\\", "")
            .replace(" -it", "")
            .replace("POD", "running")
            .replace("deploy/kubernetes", MANIFESTS.toString());
    kubectl(jvm, (Object[]) words.split("\\s+", -1)).succeeded();
    Json added =
        kubectl(jvm, "get", "pod", "running", "-o", "json")
            .json()
            .list("spec.ephemeralContainers")
            .get(0);
    assertThat(added.text("targetContainerName")).isEqualTo("orders");
    assertThat(added.count("securityContext.runAsUser")).isEqualTo(1000);
  }

  private void startServer(Jvm jvm) throws IOException, GeneralSecurityException {
    Path etcd = Required.program("etcd");
    Path server = Required.program("kube-apiserver");
    String store = "http://127.0.0.1:" + Loopback.freePort();
    jvm.spawn(
        List.of(
            etcd,
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            "--listen-client-urls=" + store,
            "--advertise-client-urls=" + store,
            "--listen-peer-urls=http://127.0.0.1:" + Loopback.freePort()),
        Map.of());
    byte[] key = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
    jvm.write(
        "key.pem",
        "-----BEGIN PRIVATE KEY-----\n"
            + Base64.getMimeEncoder().encodeToString(key)
            + "\n-----END PRIVATE KEY-----\n");
    jvm.write("tokens.csv", "test,admin,1,system:masters\n");
    jvm.spawn(
        List.of(
            server,
            "--etcd-servers=" + store,
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--secure-port=" + port,
            "--endpoint-reconciler-type=none",
            "--cert-dir=certificates",
            "--token-auth-file=tokens.csv",
            "--service-account-issuer=test",
            "--service-account-key-file=key.pem",
            "--service-account-signing-key-file=key.pem",
            "--disable-admission-plugins=ServiceAccount"),
        Map.of());
    Loopback.awaitListener(port);
    Eventually.holds(() -> kubectl(jvm, "get", "namespace", "default").succeeded());
  }

  private Exit kubectl(Jvm jvm, Object... words) {
    Stream<Object> head =
        Stream.of(
            Required.program("kubectl"),
            "--server=https://127.0.0.1:" + port,
            "--token=test",
            "--insecure-skip-tls-verify",
            "--cache-dir=cache");
    return jvm.spawn(
            Stream.concat(head, Stream.of(words)).toList(), Map.of("KUBECONFIG", "/dev/null"))
        .awaitExit();
  }
}
