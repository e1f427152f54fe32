package demo.threads;

import demo.Traffic;
import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;

/** Thirty Pekko actors that block for each of 15 messages a second. */
public final class Actors {
  public Actors(int blockMillis) {
    ActorSystem system = ActorSystem.create("shop");
    List<ActorRef> actors = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      actors.add(system.actorOf(Props.create(Clerk.class, () -> new Clerk(blockMillis))));
    }
    AtomicInteger sent = new AtomicInteger();
    Traffic.every(
        66,
        () ->
            actors.get(sent.getAndIncrement() % actors.size()).tell("order", ActorRef.noSender()));
  }

  private static final class Clerk extends AbstractActor {
    private final int blockMillis;

    Clerk(int blockMillis) {
      this.blockMillis = blockMillis;
    }

    @Override
    public Receive createReceive() {
      return receiveBuilder().matchAny(order -> Waits.sleep(blockMillis)).build();
    }
  }
}
