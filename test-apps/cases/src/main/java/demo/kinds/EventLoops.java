package demo.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Gate;
import demo.Peer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A group of two of Netty's event loops. */
public final class EventLoops {
  private final Peer peer = new Peer();
  private final String name;
  private final EventLoopGroup loops;
  private @Nullable Gate gate;

  public EventLoops(String name) throws IOException {
    this.name = name;
    loops = new NioEventLoopGroup(2, new DefaultThreadFactory(name, true));
  }

  public void start() {
    loops.forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
  }

  /** One loop stands at a gate, with this many tasks behind it. */
  public void holdOne(int waiting) {
    Executor loop = loops.next();
    gate = Gate.holding(loop, 1);
    for (int i = 0; i < waiting; i++) {
      loop.execute(() -> {});
    }
  }

  public void release() {
    requireNonNull(gate).open();
  }

  public void stop() {
    loops.shutdownGracefully(0, 1, SECONDS).syncUninterruptibly();
  }

  /** No call is long, but one loop is in one for most of the time. */
  public void blockBriefly() {
    loops.next().scheduleWithFixedDelay(this::lookUpPrice, 0, 5, MILLISECONDS);
  }

  /** The same calls, on the executors that Netty has for those. */
  public void offload() {
    Executor blocking =
        new DefaultEventExecutorGroup(8, new DefaultThreadFactory(name + "-blocking", true));
    loops.scheduleWithFixedDelay(() -> blocking.execute(this::lookUpPrice), 0, 50, MILLISECONDS);
  }

  private void lookUpPrice() {
    peer.ask(80);
  }
}
