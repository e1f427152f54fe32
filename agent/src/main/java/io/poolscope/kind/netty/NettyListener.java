package io.poolscope.kind.netty;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.jvm.PrivateFields;

/** Finds a group that is older than the agent, and had no thread at the attach. */
final class NettyListener extends KindListener {
  private final Capture capture;

  NettyListener(Capture capture) {
    this.capture = capture;
  }

  @Override
  public void workerStarted(Object loop, Object unused) {
    Object group = PrivateFields.read(loop, "parent");
    if (group != null) {
      capture.pools.captureOf(group);
    }
  }
}
