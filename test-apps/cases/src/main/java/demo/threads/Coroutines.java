package demo.threads;

import demo.Peer;
import demo.Traffic;
import java.io.IOException;
import kotlin.Unit;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;

/** Twenty blocking calls a second on Kotlin's Dispatchers.IO. */
public final class Coroutines {
  public Coroutines(int callMillis) throws IOException {
    Peer peer = new Peer();
    Traffic.every(
        50,
        () ->
            BuildersKt.launch(
                GlobalScope.INSTANCE,
                Dispatchers.getIO(),
                CoroutineStart.DEFAULT,
                (scope, continuation) -> fetchPrice(peer, callMillis)));
  }

  private static Unit fetchPrice(Peer peer, int millis) {
    peer.ask(millis);
    return Unit.INSTANCE;
  }
}
