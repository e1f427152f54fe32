package io.poolscope.kind.socket;

import static io.poolscope.weave.Operand.FALSE;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;
import static io.poolscope.weave.Operand.fieldOf;

import io.poolscope.jvm.JavaVersion;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Operand;
import io.poolscope.weave.Weaving;

/**
 * One hook where a read, a write or a connect begins. {@link Peers#isNotedIn} names the same
 * methods.
 */
final class SocketWeaving extends Weaving {
  private static final String OLD_IMPL = "java/net/AbstractPlainSocketImpl";
  private static final String NEW_IMPL = "sun/nio/ch/NioSocketImpl";
  private static final String CHANNEL = "sun/nio/ch/SocketChannelImpl";
  private static final String INPUT = "java/net/SocketInputStream";
  private static final String OUTPUT = "java/net/SocketOutputStream";
  private static final String EVENT = "usingSocket";
  private static final Operand NO_PORT = FALSE;

  private final int kind;

  SocketWeaving(int kind) {
    super("The peers of sockets are unknown", OLD_IMPL, NEW_IMPL, CHANNEL, INPUT, OUTPUT);
    this.kind = kind;
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    switch (className) {
      case OLD_IMPL:
        plan.method("doConnect").onEntry().call(kind, EVENT, argument(0), argument(1));
        break;
      case NEW_IMPL:
        plan.method("connect", "(Ljava/net/SocketAddress;")
            .onEntry()
            .call(kind, EVENT, argument(0), NO_PORT);
        note(plan.method("read"), THIS, NEW_IMPL);
        note(plan.method("write"), THIS, NEW_IMPL);
        break;
      case CHANNEL:
        planChannel(plan);
        break;
      default:
        String type = "L" + OLD_IMPL + ";";
        plan.requireField("impl", type);
        note(
            plan.method(className.equals(INPUT) ? "socketRead" : "socketWrite"),
            field(THIS, "", "impl", type),
            OLD_IMPL);
    }
  }

  /** Both fields are part of SocketImpl's public interface. */
  private void note(MethodPlan method, Operand impl, String owner) {
    method
        .onEntry()
        .call(
            kind,
            EVENT,
            fieldOf(impl, owner, "address", "Ljava/net/InetAddress;"),
            fieldOf(impl, owner, "port", "I"));
  }

  private void planChannel(ClassPlan plan) {
    String type =
        JavaVersion.FEATURE >= 16 ? "Ljava/net/SocketAddress;" : "Ljava/net/InetSocketAddress;";
    plan.requireField("remoteAddress", type);
    for (String method :
        new String[] {"read", "write", "pollRead", "blockingRead", "blockingWriteFully"}) {
      plan.method(method)
          .optional()
          .onEntry()
          .call(kind, EVENT, field(THIS, "", "remoteAddress", type), NO_PORT);
    }
    plan.method("connect").onEntry().call(kind, EVENT, argument(0), NO_PORT);
    plan.method("blockingConnect").optional().onEntry().call(kind, EVENT, argument(0), NO_PORT);
  }
}
