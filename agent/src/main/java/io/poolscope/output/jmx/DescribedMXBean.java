package io.poolscope.output.jmx;

import javax.management.AttributeList;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;

/** An MXBean with real parameter names, not p0 and p1, that sets several attributes as one. */
final class DescribedMXBean extends StandardMBean {
  private static final String[] SIZES = {"core", "max", "queueCapacity"};

  <T> DescribedMXBean(T bean, Class<T> type) {
    super(bean, type, true);
  }

  /** One change. The inherited method sets them one by one, and passes over those that fail. */
  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    Object bean = getImplementation();
    if (!(bean instanceof PoolBean) || attributes.isEmpty()) {
      return super.setAttributes(attributes);
    }
    AttributeList given = new AttributeList(attributes);
    ((PoolBean) bean).change(WritableAttribute.settings(given.asList()), false);
    return given;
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
