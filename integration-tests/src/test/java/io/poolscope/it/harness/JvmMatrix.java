package io.poolscope.it.harness;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Runs a test once for each JDK and mode that its annotation asks for. */
final class JvmMatrix implements TestTemplateInvocationContextProvider {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(JvmMatrix.class);

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    SharedHosts shared =
        context
            .getParent()
            .orElseThrow()
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(
                SharedHosts.class, unused -> new SharedHosts(), SharedHosts.class);
    Method test = context.getRequiredTestMethod();
    OnEveryJdk every = test.getAnnotation(OnEveryJdk.class);
    if (every != null) {
      return runs(Jdk.everyRelease().stream(), every.modes(), shared);
    }
    OnJdk some = test.getAnnotation(OnJdk.class);
    return some != null
        ? runs(IntStream.of(some.value()).boxed(), some.modes(), shared)
        : runs(
            Stream.of(Jdk.BUILD.release()), test.getAnnotation(OnBuildJdk.class).modes(), shared);
  }

  private static Stream<TestTemplateInvocationContext> runs(
      Stream<Integer> releases, Mode[] modes, SharedHosts shared) {
    return releases.flatMap(
        release -> Stream.of(modes).map(mode -> new Run(release, mode, shared)));
  }

  private static final class Run
      implements TestTemplateInvocationContext,
          ParameterResolver,
          BeforeEachCallback,
          TestExecutionExceptionHandler,
          AfterEachCallback {
    private final int release;
    private final Mode mode;
    private final SharedHosts shared;
    private @Nullable Jvm jvm;

    Run(int release, Mode mode, SharedHosts shared) {
      this.release = release;
      this.mode = mode;
      this.shared = shared;
    }

    @Override
    public String getDisplayName(int index) {
      return "JDK " + release + ", " + mode;
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
      jvm = new Jvm(Jdk.require(release), mode, shared);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Jvm.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return jvm;
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure)
        throws Throwable {
      failure.addSuppressed(transcripts());
      throw failure;
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
      try {
        if (jvm != null) {
          jvm.finish();
        }
      } catch (AssertionError failure) {
        failure.addSuppressed(transcripts());
        throw failure;
      }
    }

    private Throwable transcripts() {
      String text = jvm.transcripts().collect(Collectors.joining("\n\n"));
      Throwable note = new Throwable("On " + getDisplayName(0) + ", the children were:\n" + text);
      note.setStackTrace(new StackTraceElement[0]);
      return note;
    }
  }
}
