package demo.doctor;

import demo.Peer;
import demo.Traffic;
import java.io.IOException;

/** A service whose downstream is slow for a while, again and again. */
public final class Outage {
  private final Peer peer = new Peer();
  private volatile int callMillis = 1;

  public Outage(String pool) throws IOException {
    Traffic.serve(pool, 2, this::chargeCard);
  }

  public void slowTo(int millis) {
    callMillis = millis;
  }

  private int chargeCard() {
    return peer.ask(callMillis);
  }
}
