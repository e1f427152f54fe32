package io.poolscope.output.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The types that the page is checked against say what the agent writes. */
class DashboardTypesTest {
  private static final Pattern INTERFACE =
      Pattern.compile("(?m)(?:/\\*\\* (\\S+) \\*/\\s+)?^interface \\w+[^{]*\\{([^}]*)}");
  private static final Pattern FIELD = Pattern.compile("(\\w+)\\??: (.*?)(?: \\| null)?;");

  static Stream<Arguments> interfaces() throws IOException {
    return INTERFACE
        .matcher(Files.readString(Path.of("src/main/types/documents.d.ts")))
        .results()
        .map(found -> Arguments.of(found.group(1), found.group(2)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("interfaces")
  void eachFieldIsInTheJavaClass(String className, String body) throws Exception {
    Class<?> document = Class.forName("io.poolscope.output.json." + className.replace('.', '$'));
    List<MatchResult> fields = FIELD.matcher(body).results().toList();

    assertThat(fields).isNotEmpty();
    for (MatchResult field : fields) {
      assertThat(field.group(2))
          .as(field.group(1))
          .matches(typeScriptFor(document.getField(field.group(1)).getType()));
    }
  }

  private static String typeScriptFor(Class<?> type) {
    if (type == String.class) {
      return "string";
    }
    if (type == Boolean.class || type == boolean.class) {
      return "boolean";
    }
    if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
      return "number|Figure";
    }
    return type.isArray() || type == List.class ? ".+\\[]" : "(?!Figure)[A-Z].*(?<!])";
  }
}
