package io.poolscope.output.jmx;

import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardEmitterMBean;

/** The agent's MXBean, with its notifications and real parameter names. */
final class DescribedAgentBean extends StandardEmitterMBean {
  DescribedAgentBean(AgentBean bean, Notifications notifications) {
    super(bean, AgentMXBean.class, true, notifications);
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return "The Poolscope agent";
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
    return position == 0 ? "id" : "reason";
  }
}
