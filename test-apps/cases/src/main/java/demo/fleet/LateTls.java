package demo.fleet;

import java.security.NoSuchAlgorithmException;
import javax.net.ssl.SSLContext;

/** Names its key store long after main began. */
public final class LateTls {
  /** The type does not exist, so a default context that reads the property fails. */
  public boolean choiceIsRead() {
    System.setProperty("javax.net.ssl.keyStoreType", "the-applications-own");
    try {
      SSLContext.getDefault();
      return false;
    } catch (NoSuchAlgorithmException read) {
      return true;
    }
  }
}
