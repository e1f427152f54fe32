package io.poolscope.jvm;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The address to which each thread last turned. It holds no socket. A thread writes its own slot,
 * with plain stores and only what has changed. Of two that share a slot the earlier loses its peer,
 * and only if both write in the same instant can they be mixed up.
 */
public final class Peers {
  private static final int SLOTS = 8192;
  private static final int PORT_BITS = 16;

  /** Each is a thread's id and a port. */
  private static final long[] OWNERS = new long[SLOTS];

  private static final @Nullable Object[] ADDRESSES = new Object[SLOTS];

  /** A waiting socket's own frames are this near to the top. */
  private static final int NEAR_THE_TOP = 12;

  private Peers() {}

  /** Fit for a hook. */
  public static void note(@Nullable Object address, int port) {
    long id = Threads.idOf(Thread.currentThread());
    int slot = (int) id & (SLOTS - 1);
    long owner = id << PORT_BITS | (port & 0xFFFF);
    if (OWNERS[slot] != owner) {
      OWNERS[slot] = owner;
    }
    if (ADDRESSES[slot] != address) {
      // Any other kind of address could be of the application's own class.
      ADDRESSES[slot] =
          address instanceof InetAddress
                  || (address != null && address.getClass() == InetSocketAddress.class)
              ? address
              : null;
    }
  }

  /** As host:port, with no look-up. Null unless the stack is in a call that has noted one. */
  public static @Nullable String of(long threadId, StackTraceElement[] stack) {
    int slot = (int) threadId & (SLOTS - 1);
    Object address = ADDRESSES[slot];
    long owner = OWNERS[slot];
    if (address == null || owner >>> PORT_BITS != threadId || !isNotedIn(stack)) {
      return null;
    }
    InetSocketAddress peer =
        address instanceof InetAddress
            ? new InetSocketAddress((InetAddress) address, (int) owner & 0xFFFF)
            : (InetSocketAddress) address;
    String host = peer.getHostString();
    return (host.indexOf(':') < 0 ? host : "[" + host + "]") + ":" + peer.getPort();
  }

  private static boolean isNotedIn(StackTraceElement[] stack) {
    for (int i = 0;
        i < Math.min(NEAR_THE_TOP, stack.length) && Frames.isJdk(stack[i].getClassName());
        i++) {
      String method = stack[i].getMethodName();
      switch (stack[i].getClassName()) {
        case "java.net.SocketInputStream":
        case "java.net.SocketOutputStream":
        case "sun.nio.ch.SocketChannelImpl":
          return true;
        case "java.net.AbstractPlainSocketImpl":
        case "sun.nio.ch.NioSocketImpl":
          if (method.equals("read") || method.equals("write") || method.equals("connect")) {
            return true;
          }
          break;
        default:
          break;
      }
    }
    return false;
  }
}
