package io.poolscope.jmx;

import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;

/** An MXBean whose operations JConsole shows with real parameter names, not p0 and p1. */
final class Described extends StandardMBean {
  private static final String[] SIZES = {"core", "max", "queueCapacity"};

  <T> Described(T bean, Class<T> type) {
    super(bean, type, true);
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return getImplementation() instanceof PoolMXBean ? "A thread pool" : "The Poolscope agent";
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
    return operation.getName().equals("revert") ? "id" : SIZES[position];
  }
}
