package io.poolscope.outbound;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.List;

/** The way to a server: straight, or through the proxy that the JVM's settings give for it. */
final class Route {
  static final Route DIRECT = new Route(Proxy.NO_PROXY);

  private final Proxy proxy;

  private Route(Proxy proxy) {
    this.proxy = proxy;
  }

  /** This can run the application's own ProxySelector. Of several proxies it takes the first. */
  static Route ofJvm(Endpoint endpoint) {
    ProxySelector selector = ProxySelector.getDefault();

    List<Proxy> proxies = selector == null ? null : selector.select(URI.create(endpoint + "/"));
    return proxies == null || proxies.isEmpty() ? DIRECT : new Route(proxies.get(0));
  }

  /** The JDK's socket speaks SOCKS by itself. Its HTTP tunnel would have no time limit. */
  Proxy ofSocket() {
    return isHttpProxy() ? Proxy.NO_PROXY : proxy;
  }

  boolean isHttpProxy() {
    return proxy.type() == Proxy.Type.HTTP;
  }

  /** Behind a proxy, the server's name may be known to the proxy alone. */
  InetSocketAddress firstHop(Endpoint endpoint) {
    if (isHttpProxy()) {
      InetSocketAddress address = (InetSocketAddress) proxy.address();
      return new InetSocketAddress(address.getHostString(), address.getPort());
    }
    return proxy.type() == Proxy.Type.SOCKS
        ? InetSocketAddress.createUnresolved(endpoint.host(), endpoint.port())
        : new InetSocketAddress(endpoint.host(), endpoint.port());
  }

  /** To end a sentence on a failure. */
  String mention() {
    if (proxy.type() == Proxy.Type.DIRECT) {
      return "";
    }
    InetSocketAddress address = (InetSocketAddress) proxy.address();
    return ", through the proxy " + address.getHostString() + ":" + address.getPort();
  }
}
