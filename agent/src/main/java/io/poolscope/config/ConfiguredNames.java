package io.poolscope.config;

import io.poolscope.model.BusinessNames;
import io.poolscope.model.Glob;
import io.poolscope.model.TaskField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The document's names. The last pattern that matches wins. */
final class ConfiguredNames implements BusinessNames {
  /** The tilde is left to the names that the agent makes up. */
  private static final String POOL_NAME = "[\\p{L}\\p{Nd}][\\p{L}\\p{M}\\p{Nd}._-]{0,99}";

  private static final String TASK_NAME = "[^~\\p{Cc}][^\\p{Cc}]{0,99}";

  private static final String FIELD_NAME = "[\\p{L}_$][\\p{L}\\p{Nd}_$]{0,99}";

  private final List<TaskField> taskFields = new ArrayList<>();
  private final Map<Glob, String> pools;
  private final Map<Glob, String> tasks;

  ConfiguredNames(Section names) throws BadConfiguration {
    pools = read(names.pairs("pools"), POOL_NAME, "up to 100 letters, digits and ._-");
    tasks = read(names.pairs("tasks"), TASK_NAME, "up to 100 characters, and starts with no ~");
    read(names.pairs("task-fields"), FIELD_NAME, "the spelling of one Java field, such as kind")
        .forEach((classes, field) -> taskFields.add(new TaskField(classes, field)));
  }

  private static Map<Glob, String> read(Map<String, YamlNode> pairs, String form, String expected)
      throws BadConfiguration {
    Map<Glob, String> renames = new LinkedHashMap<>();
    for (Map.Entry<String, YamlNode> pair : pairs.entrySet()) {
      Glob pattern = Section.glob(pair.getKey());
      YamlNode name = pair.getValue();
      if (pattern == null) {
        throw new BadConfiguration(
            name.line, "a pattern has 1 to " + Section.MAX_PATTERN + " characters");
      }
      if (name.text == null || !name.text.matches(form)) {
        throw new BadConfiguration(name.line, "a name here has " + expected);
      }
      renames.put(pattern, name.text);
    }
    return renames;
  }

  /**
   * The patterns for pools that match none of these names, and whose new name is not among them
   * either.
   */
  List<Glob> unused(List<String> shown) {
    return pools.entrySet().stream()
        .filter(
            rename ->
                !shown.contains(rename.getValue())
                    && shown.stream().noneMatch(rename.getKey()::matches))
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }

  @Override
  public @Nullable String pool(String ownName) {
    return lastMatch(pools, ownName);
  }

  @Override
  public @Nullable String task(String ownName) {
    return lastMatch(tasks, ownName);
  }

  @Override
  public List<TaskField> taskFields() {
    return Collections.unmodifiableList(taskFields);
  }

  private static @Nullable String lastMatch(Map<Glob, String> renames, String ownName) {
    String name = null;
    for (Map.Entry<Glob, String> rename : renames.entrySet()) {
      name = rename.getKey().matches(ownName) ? rename.getValue() : name;
    }
    return name;
  }
}
