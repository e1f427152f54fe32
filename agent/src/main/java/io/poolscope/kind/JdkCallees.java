package io.poolscope.kind;

import io.poolscope.weave.Callee;

/** The JDK's methods that more than one weaving looks for. */
public final class JdkCallees {
  public static final String QUEUE = "java/util/concurrent/BlockingQueue";
  public static final Callee OFFER = Callee.of(QUEUE, "offer", "(Ljava/lang/Object;)Z");
  public static final Callee POLL = Callee.of(QUEUE, "poll", "()Ljava/lang/Object;");
  public static final Callee REMOVE = Callee.of(QUEUE, "remove", "(Ljava/lang/Object;)Z");
  public static final Callee RUN = Callee.of("java/lang/Runnable", "run", "()V");
  public static final Callee NEW_EXECUTION_EXCEPTION =
      Callee.of("java/util/concurrent/ExecutionException", "<init>", "(Ljava/lang/Throwable;)V");

  private JdkCallees() {}
}
