package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.poolscope.output.text.Screen;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The terminal's second screen, with keys read one by one. It is given back on a signal too. */
final class Terminal implements AutoCloseable {
  // The second screen, no cursor and no wrapping; and back.
  private static final String TAKE = "\033[?1049h\033[?25l\033[?7l";
  private static final String GIVE_BACK = "\033[?7h\033[?25h\033[?1049l";
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,3}) ([1-9]\\d{0,3})");

  private final PrintWriter out;
  private final @Nullable String modes = stty("-g");
  private boolean closed;

  private Terminal(PrintWriter out) {
    this.out = out;
  }

  // From JDK 22 a console need not be a terminal, so it is asked.
  @SuppressWarnings("SystemConsoleNull")
  static boolean isPresent() {
    Console console = System.console();
    try {
      return console != null
          && !"dumb".equals(System.getenv("TERM"))
          && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      // There only a terminal has a console.
      return true;
    }
  }

  static Terminal take(PrintWriter out) {
    Terminal terminal = new Terminal(out);
    synchronized (terminal) {
      Runtime.getRuntime().addShutdownHook(new Thread(terminal::close));
      // Ctrl-Z and Ctrl-\ are off: a JVM cannot tidy up for either.
      stty("-icanon", "-echo", "min", "1", "susp", "undef", "quit", "undef");
      out.print(TAKE);
    }
    return terminal;
  }

  /** Of the size that the terminal has now. */
  Screen blankScreen() {
    Matcher size = SIZE.matcher(String.valueOf(stty("size")));
    String noColor = System.getenv("NO_COLOR");
    boolean styled = noColor == null || noColor.isEmpty();
    // The last column stays empty, or erasing the rest of the line would erase it.
    return size.matches()
        ? new Screen(Integer.parseInt(size.group(2)) - 1, Integer.parseInt(size.group(1)), styled)
        : new Screen(79, 24, styled);
  }

  synchronized void show(Screen screen) {
    if (!closed) {
      out.print("\033[H" + String.join("\033[K\r\n", screen.lines()) + "\033[J");
      out.flush();
    }
  }

  /** Returns at q, or when the terminal has gone. */
  void awaitQuit() throws IOException {
    int key;
    do {
      key = System.in.read();
    } while (key >= 0 && key != 'q' && key != 'Q');
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      out.print(GIVE_BACK);
      out.flush();
      if (modes != null) {
        stty(modes);
      }
    }
  }

  /** What stty prints, or null where there is none. */
  private static @Nullable String stty(String... arguments) {
    List<String> command = new ArrayList<>(Arrays.asList(arguments));
    command.add(0, "stty");
    try {
      Process stty =
          new ProcessBuilder(command).redirectInput(ProcessBuilder.Redirect.INHERIT).start();
      try (BufferedReader output =
          new BufferedReader(new InputStreamReader(stty.getInputStream(), UTF_8))) {
        String printed = output.lines().collect(joining());
        return stty.waitFor() == 0 ? printed : null;
      }
    } catch (IOException | InterruptedException absent) {
      return null;
    }
  }
}
