package io.poolscope.output.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ModuleBundleTest {
  @Test
  void eachModuleHasItsOwnScopeAndComesOnceAfterItsImports() {
    Map<String, String> sources =
        Map.of(
            "main.js",
            """
            import { row } from "./ui/row.js";
            import {
              TITLE,
            } from "./names.js";
            const own = `$1`;
            """,
            "ui/row.js",
            """
            import { TITLE } from "../names.js";
            const own = 2;
            export async function row() {}
            """,
            "names.js",
            "export const TITLE = 1;\n");

    assertThat(ModuleBundle.of("main.js", sources::get))
        .isEqualToIgnoringWhitespace(
            """
            const modules = {};
            modules["names.js"] = (() => { const TITLE = 1; return { TITLE }; })();
            modules["ui/row.js"] = (() => {
              const { TITLE } = modules["names.js"];
              const own = 2;
              async function row() {}
              return { row };
            })();
            modules["main.js"] = (() => {
              const { row } = modules["ui/row.js"];
              const { TITLE, } = modules["names.js"];
              const own = `$1`;
              return { };
            })();
            """);
  }

  @Test
  void refusesACycle() {
    Map<String, String> sources =
        Map.of("a.js", "import { b } from \"./b.js\";", "b.js", "import { a } from \"./a.js\";");
    assertThatThrownBy(() -> ModuleBundle.of("a.js", sources::get)).hasMessageStartingWith("a.js");
  }

  @Test
  void thePageUsesOnlyTheFormsThatAreUnderstood() {
    assertThat(ModuleBundle.of("main.js", Resources::text))
        .doesNotContainPattern("(?m)^(import|export) ");
  }
}
