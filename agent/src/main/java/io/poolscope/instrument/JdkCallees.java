package io.poolscope.instrument;

/** The JDK's methods that more than one weaving looks for. */
final class JdkCallees {
  static final String QUEUE = "java/util/concurrent/BlockingQueue";
  static final Callee OFFER = Callee.of(QUEUE, "offer", "(Ljava/lang/Object;)Z");
  static final Callee POLL = Callee.of(QUEUE, "poll", "()Ljava/lang/Object;");
  static final Callee REMOVE = Callee.of(QUEUE, "remove", "(Ljava/lang/Object;)Z");
  static final Callee RUN = Callee.of("java/lang/Runnable", "run", "()V");
  static final Callee NEW_EXECUTION_EXCEPTION =
      Callee.of("java/util/concurrent/ExecutionException", "<init>", "(Ljava/lang/Throwable;)V");

  private JdkCallees() {}
}
