package io.poolscope.kind.tomcat;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.model.PoolKind;

/** Tomcat's ThreadPoolExecutor: a subclass of the JDK's, or a copy of it with the same fields. */
public final class TomcatAdapter extends ThreadPoolAdapter {
  public static final String POOL = "org.apache.tomcat.util.threads.ThreadPoolExecutor";

  @Override
  public boolean supports(Class<?> poolClass) {
    return ClassHierarchy.includes(poolClass, POOL);
  }

  @Override
  public PoolKind kind(Object pool) {
    return PoolKind.TOMCAT;
  }

  @Override
  public boolean overrulesRejections(Object pool) {
    return rejection(pool).equals("abort");
  }
}
