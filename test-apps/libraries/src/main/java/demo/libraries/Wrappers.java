package demo.libraries;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.vertx.core.Vertx;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Executors;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.apache.dubbo.common.utils.NamedThreadFactory;

/** Libraries that wrap the application's tasks, or put numbers into their threads' names. */
public final class Wrappers {
  public Wrappers() {}

  public void vertx() {
    Vertx vertx = Vertx.vertx();
    Traffic.every(200, () -> vertx.executeBlocking(Wrappers::renderInvoice, false));
  }

  private static String renderInvoice() {
    return "invoice";
  }

  public void grpc(String name) throws IOException {
    MethodDescriptor<String, String> method =
        MethodDescriptor.newBuilder(new Empty(), new Empty())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("shop/stock")
            .build();
    InProcessServerBuilder.forName(name)
        .executor(Pools.fixed(name, 2))
        .addService(
            ServerServiceDefinition.builder("shop")
                .addMethod(method, ServerCalls.asyncUnaryCall(Wrappers::stock))
                .build())
        .build()
        .start();
    ManagedChannel channel = InProcessChannelBuilder.forName(name).build();
    Traffic.every(
        10, () -> ClientCalls.blockingUnaryCall(channel, method, CallOptions.DEFAULT, ""));
  }

  private static void stock(String request, StreamObserver<String> answer) {
    Waits.sleep(200);
    answer.onNext(request);
    answer.onCompleted();
  }

  private static final class Empty implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String value) {
      return new ByteArrayInputStream(new byte[0]);
    }

    @Override
    public String parse(InputStream stream) {
      return "";
    }
  }

  public void numberedThreads() {
    Executors.newFixedThreadPool(
            1, new CamelThreadFactory("Camel (shop) thread ##counter# - #name#", "Threads", true))
        .execute(() -> {});
    Executors.newFixedThreadPool(1, new NamedThreadFactory("DubboServerHandler-10.0.0.5:20880"))
        .execute(() -> {});
  }
}
