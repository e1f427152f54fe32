package io.poolscope.output.jmx;

import javax.management.AttributeList;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;

/**
 * A pool's MXBean with real parameter names, not p0 and p1, that sets several attributes as one.
 */
final class DescribedPoolBean extends StandardMBean {
  // An operation's shorter form takes the first few.
  private static final String[] OF_RESIZE = {"core", "max", "reason", "forSeconds", "dryRun"};
  private static final String[] OF_FORCE_RESIZE = {
    "core", "max", "queueCapacity", "reason", "forSeconds", "dryRun"
  };

  private final PoolBean bean;

  DescribedPoolBean(PoolBean bean) {
    super(bean, PoolMXBean.class, true);
    this.bean = bean;
  }

  /** One change. The inherited method sets them one by one, and passes over those that fail. */
  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    AttributeList given = new AttributeList(attributes);
    if (!given.isEmpty()) {
      bean.change(WritableAttribute.settings(given.asList()));
    }
    return given;
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return "A thread pool";
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
    return (operation.getName().equals("resize") ? OF_RESIZE : OF_FORCE_RESIZE)[position];
  }
}
