package io.poolscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.config.Options;
import io.poolscope.model.Cause;
import io.poolscope.model.RuleName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Holds the manual's commands, rules and links against the code. Its options and metrics have tests
 * of their own.
 */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Map<Path, String> PAGES = new TreeMap<>();
  private static final Map<String, CommandLine> COMMANDS = new TreeMap<>();

  @BeforeAll
  static void read() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(top, docs).filter(file -> file.toString().endsWith(".md")).toList()) {
        PAGES.put(page.normalize(), Files.readString(page));
      }
    }
    COMMANDS.putAll(new CommandLine(Tool.class).getSubcommands());
    COMMANDS.remove("help");
  }

  private static String page(String name) {
    return PAGES.get(ROOT.resolve("docs/" + name));
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void everyCommandHasItsRowWithAllItsOptions() {
    List<String> rows = all("^\\| `([a-z].*)", page("commands.md"));
    assertThat(rows.stream().map(row -> row.split("[ `]", 2)[0]).distinct())
        .containsExactlyInAnyOrderElementsOf(COMMANDS.keySet());
    String manual = String.join("\n", PAGES.values());
    COMMANDS.forEach(
        (name, command) ->
            assertThat(command.getCommandSpec().options())
                .map(OptionSpec::longestName)
                .allSatisfy(option -> assertThat(manual).as(name).contains(option)));
    rows.forEach(row -> assertOptionsExist(row.split("`", 2)[0]));
  }

  @Test
  void everyExampleNamesACommandAndOptionsThatExist() {
    List<String> examples =
        all("java -jar \\S*poolscope\\.jar ([a-z][^#|)`\n]*)", String.join("\n", PAGES.values()));
    assertThat(examples).hasSizeGreaterThan(20).allSatisfy(ManualTest::assertOptionsExist);
  }

  private static void assertOptionsExist(String example) {
    String name = example.split(" ", 2)[0];
    assertThat(COMMANDS).containsKey(name);
    assertThat(COMMANDS.get(name).getCommandSpec().optionsMap().keySet())
        .as(example)
        .containsAll(all("[ \\[](--?[a-z][a-z0-9-]*)", example));
  }

  @Test
  void everyAgentStringIsValid() {
    List<String> strings =
        all("-javaagent:\\S*\\.jar=([^\\s<`\"]+)", String.join("\n", PAGES.values()));
    assertThat(strings)
        .isNotEmpty()
        .allSatisfy(each -> assertThat(Options.parse(each).problems()).isEmpty());
  }

  @Test
  void everyRuleAndCauseIsExplained() {
    assertThat(all("^### (.*)", page("findings.md")))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(RuleName.values()).map(RuleName::id).toList());
    assertThat(all("^\\| `([a-z-]+)` \\|", page("doctor.md")))
        .containsAll(Stream.of(Cause.values()).map(Cause::id).toList());
  }

  @Test
  void everyLinkLeadsSomewhereAndTheReadmeToEveryPage() {
    List<String> broken = new ArrayList<>();
    Set<Path> fromReadme = new HashSet<>();
    PAGES.forEach(
        (page, text) -> {
          for (String link : all("]\\(((?!https?:)[^)]+)\\)", text)) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
            if (!Files.exists(target)
                || (parts.length > 1 && !anchorsOf(target).contains(parts[1]))) {
              broken.add(page + ": " + link);
            }
            fromReadme.add(page.endsWith("README.md") ? target : ROOT.resolve("README.md"));
          }
        });
    assertThat(broken).isEmpty();
    assertThat(fromReadme).containsAll(PAGES.keySet());
  }

  private static List<String> anchorsOf(Path page) {
    return all("^#+ (.*)", PAGES.get(page)).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
