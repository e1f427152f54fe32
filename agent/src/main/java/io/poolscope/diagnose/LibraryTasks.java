package io.poolscope.diagnose;

import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.FrameText;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.TimeShare;

/**
 * Tells the tasks that a library runs for itself from the application's work in a library's
 * wrapper.
 */
final class LibraryTasks {
  private LibraryTasks() {}

  /**
   * One library has made the pool, the task and the submission, and none of the application's code
   * was seen to run.
   */
  static boolean areItsOwn(PoolSnapshot pool, String task, Samples samples) {
    TaskTypeSnapshot type = PoolLoad.type(pool, task);
    if (type == null || type.submittedAt == null) {
      return false;
    }
    // Its callers ask for more connections than it needs, which holds even where the application's
    // packages are unknown.
    if (type.submittedAt.contains(".hikari.pool.HikariPool.")) {
      return true;
    }
    ApplicationPackages application = samples.application;
    return isMadeAndSubmittedByOne(type, application)
        && (pool.createdBy == null || pool.createdBy.startsWith(libraryOf(type.submittedAt)))
        && TimeShare.partsOf(samples.profile(pool.name).time).stream()
            .flatMap(part -> part.activity.path.frames.stream())
            .noneMatch(frame -> application.contain(FrameText.className(frame)));
  }

  /** The application then has no say in which pool runs it. */
  static boolean isMadeAndSubmittedByOne(TaskTypeSnapshot type, ApplicationPackages application) {
    return type.submittedAt != null
        && application.exclude(FrameText.className(type.submittedAt))
        && type.key.startsWith(libraryOf(type.submittedAt));
  }

  private static String libraryOf(String frame) {
    return ApplicationPackages.projectOf(FrameText.className(frame)) + ".";
  }
}
