package io.poolscope.output.dashboard;

import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins JavaScript modules into one script, since a saved file cannot import. Each runs in a
 * function of its own, after those that it imports. Only named imports and exported declarations
 * are understood.
 */
final class ModuleBundle {
  private static final Pattern IMPORT =
      Pattern.compile("^import (\\{[^}]*}) from \"([^\"]+)\";$", Pattern.MULTILINE);
  private static final Pattern EXPORT =
      Pattern.compile("^export ((?:async )?(?:function|const|class) (\\w+))", Pattern.MULTILINE);

  private final UnaryOperator<String> sources;
  private final StringBuilder script = new StringBuilder("const modules = {};\n");
  private final Set<String> begun = new HashSet<>();
  private final Set<String> joined = new HashSet<>();

  private ModuleBundle(UnaryOperator<String> sources) {
    this.sources = sources;
  }

  /** The function gives a module's source by its path. */
  static String of(String main, UnaryOperator<String> sources) {
    ModuleBundle bundle = new ModuleBundle(sources);
    bundle.join(main);
    return bundle.script.toString();
  }

  private void join(String path) {
    if (joined.contains(path)) {
      return;
    }
    if (!begun.add(path)) {
      throw new IllegalStateException(path + " is imported by a module that it imports.");
    }
    String source = sources.apply(path);
    StringBuilder body = new StringBuilder();
    Matcher imports = IMPORT.matcher(source);
    while (imports.find()) {
      String imported = URI.create(path).resolve(imports.group(2)).getPath();
      join(imported);
      body.append("const " + imports.group(1) + " = modules[\"" + imported + "\"];\n");
    }
    Matcher exports = EXPORT.matcher(body.append(imports.replaceAll("")));
    StringJoiner names = new StringJoiner(", ");
    while (exports.find()) {
      names.add(exports.group(2));
    }
    script
        .append("modules[\"" + path + "\"] = (() => {\n")
        .append(exports.replaceAll("$1"))
        .append("return { " + names + " };\n})();\n");
    joined.add(path);
  }
}
