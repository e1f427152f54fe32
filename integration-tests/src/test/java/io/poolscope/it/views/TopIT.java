package io.poolscope.it.views;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import demo.views.HostileText;
import demo.views.ManyPools;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Required;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The top command in a pipe, and in a real terminal by way of tmux. */
class TopIT {
  @OnBuildJdk
  void printsOnceIntoAPipeWithHostileTextAsText(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(HostileText.class, "hostile");
    host.awaitPool("hostile", pool -> assertThat(pool.count("tasks.failed")).isOne());

    assertThat(jvm.poolscope("top", host.pid(), "hostile").succeeded().stdout())
        .contains("thread " + DashboardIT.SHOWN, "message " + DashboardIT.SHOWN)
        .doesNotContain("\033", "\007")
        .containsOnlyOnce("pid " + host.pid());

    Exit unknown = jvm.poolscope("top", host.pid(), "hostel");
    assertThat(unknown.status()).isEqualTo(3);
    assertThat(unknown.stderr()).contains("There is no pool named \"hostel\"");
  }

  @OnBuildJdk
  void redrawsInPlaceAndLeavesTheTerminalAsItWas(Jvm jvm) {
    Required.program("tmux");
    Host host = jvm.launch().start();
    Case pools = host.create(ManyPools.class);
    pools.call("add", "orders", 1);
    String top =
        Jvm.poolscopeCommand(jvm.jdk(), "top", host.pid()).stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" "));
    // The trap keeps the shell alive at Ctrl-C.
    String script =
        """
        trap : INT; echo before; modes=$(stty -g)
        restored() { [ "$(stty -g)" = "$modes" ] && echo "restored after $1"; read line; }
        NO_COLOR= %s; restored "status $?"
        NO_COLOR=1 %s; restored interrupt
        """
            .formatted(top, top);
    jvm.spawn(
        List.of("tmux", "-u", "-S", "socket", "-f", "/dev/null", "-D"),
        Map.of("LC_ALL", "C.UTF-8"));
    Eventually.holds(() -> assertThat(jvm.folder().resolve("socket")).exists());
    tmux(jvm, "new-session", "-d", "-x", 80, "-y", 12, "sh", "-c", script);

    awaitScreen(jvm, "Nothing is wrong");
    assertThat(tmux(jvm, "capture-pane", "-p", "-e")).contains("\033[32m");
    pools.call("add", "订单处理", 100);
    List<String> lines = awaitScreen(jvm, "订单处理").lines().toList();
    assertThat(lines).filteredOn(line -> line.contains("POOL")).hasSize(1);
    assertThat(column(lines, "订单处理") + 4)
        .as("each of the four takes two cells")
        .isEqualTo(column(lines, "orders"));

    pools.call("addTenants", 30);
    assertThat(awaitScreen(jvm, "25 more pools")).startsWith("demo.Driver, pid");
    tmux(jvm, "resize-window", "-x", 120, "-y", 40);
    assertThat(awaitScreen(jvm, "COMPLETED")).doesNotContain("more pools");
    tmux(jvm, "resize-window", "-x", 80, "-y", 12);
    awaitScreen(jvm, "25 more pools");

    tmux(jvm, "send-keys", "q");
    assertThat(awaitScreen(jvm, "restored after status 0")).startsWith("before");
    assertTerminalIsPlain(jvm);

    tmux(jvm, "send-keys", "Enter");
    awaitScreen(jvm, "POOL");
    host.exit();
    assertThat(awaitScreen(jvm, "STALE")).contains("No answer from", "orders");
    assertThat(tmux(jvm, "capture-pane", "-p", "-e")).doesNotContain("\033");
    tmux(jvm, "send-keys", "C-c");
    awaitScreen(jvm, "restored after interrupt");
    assertTerminalIsPlain(jvm);
  }

  private static void assertTerminalIsPlain(Jvm jvm) {
    assertThat(
            tmux(
                jvm,
                "display",
                "-p",
                "second screen #{alternate_on} cursor #{cursor_flag} wrap #{wrap_flag}"))
        .isEqualTo("second screen 0 cursor 1 wrap 1\n");
  }

  /** Where the pool's busy threads stand, in characters. */
  private static int column(List<String> lines, String pool) {
    return lines.stream()
        .filter(line -> line.contains(pool))
        .findFirst()
        .orElseThrow()
        .indexOf("/1");
  }

  private static String awaitScreen(Jvm jvm, String text) {
    Eventually.holds(() -> assertThat(tmux(jvm, "capture-pane", "-p")).contains(text));
    return tmux(jvm, "capture-pane", "-p");
  }

  private static String tmux(Jvm jvm, Object... arguments) {
    // With -N it starts no server of its own, which would outlive the test.
    List<Object> command = new ArrayList<>(List.of("tmux", "-u", "-N", "-S", "socket"));
    command.addAll(List.of(arguments));
    return jvm.run(command).succeeded().stdout();
  }
}
