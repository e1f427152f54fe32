package io.poolscope.kind.tomcat;

import io.poolscope.jvm.ForeignMethods;
import io.poolscope.kind.threadpool.ThreadPoolSetter;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tomcat's ThreadPoolExecutor, whose setters have the names and the rules of the JDK's. */
public final class TomcatSetter extends ThreadPoolSetter {
  @Override
  public @Nullable String refusal(Object pool, Setting setting, Settings to) {
    return setting == Setting.REJECTION
        ? "Tomcat relies on its own rejection handler: any other would leave a connection hanging."
        : null;
  }

  @Override
  public void setCore(Object pool, int core) throws ReflectiveOperationException {
    ForeignMethods.setInt(pool, "setCorePoolSize", core);
  }

  @Override
  public void setMax(Object pool, int max) throws ReflectiveOperationException {
    ForeignMethods.setInt(pool, "setMaximumPoolSize", max);
  }

  @Override
  public void setKeepAlive(Object pool, long millis) throws ReflectiveOperationException {
    Method setter = pool.getClass().getMethod("setKeepAliveTime", long.class, TimeUnit.class);
    ForeignMethods.call(pool, setter, millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public void allowCoreTimeout(Object pool, boolean allow) throws ReflectiveOperationException {
    Method setter = pool.getClass().getMethod("allowCoreThreadTimeOut", boolean.class);
    ForeignMethods.call(pool, setter, allow);
  }
}
