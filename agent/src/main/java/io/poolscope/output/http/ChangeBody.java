package io.poolscope.output.http;

import io.poolscope.model.Author;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.output.json.RawJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Reads the body of a change. */
final class ChangeBody {
  private ChangeBody() {}

  static ChangeRequest patch(Request request) {
    List<String> settingKeys = new ArrayList<>();
    for (Setting setting : Setting.values()) {
      settingKeys.add(setting.key);
    }
    List<String> keys = new ArrayList<>(settingKeys);
    keys.addAll(Arrays.asList("settings", "expect", "forSeconds", "dryRun", "force", "reason"));
    BodyFields body = new BodyFields(request.json(), keys);
    BodyFields nested = body.object("settings", settingKeys);
    if (settingKeys.stream().anyMatch(key -> body.has(key) && nested.has(key))) {
      throw new HttpError(
          400, "A setting stands both in \"settings\" and beside it. Give it once.");
    }
    return new ChangeRequest(
            request.variable(),
            Setting.overlay(settings(body), settings(nested)),
            body.author(request),
            body.millis("forSeconds"),
            body.isSet("dryRun"),
            body.isSet("force"))
        .expecting(settings(body.object("expect", settingKeys)));
  }

  static Author revert(Request request) {
    RawJson body = request.hasBody() ? request.json() : new RawJson();
    return new BodyFields(body, Collections.singletonList("reason")).author(request);
  }

  private static Settings settings(BodyFields fields) {
    return new Settings(
        fields.integer(Setting.CORE.key),
        fields.integer(Setting.MAX.key),
        fields.integer(Setting.QUEUE_CAPACITY.key),
        fields.whole(Setting.KEEP_ALIVE.key, Long.MAX_VALUE),
        fields.flag(Setting.CORE_TIMEOUT.key),
        fields.text(Setting.REJECTION.key));
  }
}
