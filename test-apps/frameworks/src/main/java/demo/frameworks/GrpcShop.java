package demo.frameworks;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * A gRPC server on its shaded Netty, whose method makes a blocking call on the event loop, and a
 * client of it.
 */
public final class GrpcShop {
  private GrpcShop() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Warehouse warehouse = new Warehouse();
    MethodDescriptor<String, String> stock =
        MethodDescriptor.newBuilder(new Nothing(), new Nothing())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("Shop/Stock")
            .build();
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .directExecutor()
            .addService(
                ServerServiceDefinition.builder("Shop")
                    .addMethod(
                        stock,
                        ServerCalls.asyncUnaryCall((request, reply) -> stock(warehouse, reply)))
                    .build())
            .build()
            .start();
    Channel client =
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", server.getPort(), InsecureChannelCredentials.create())
            .build();
    System.out.println("ready");
    while (!server.isShutdown()) {
      var unused = ClientCalls.futureUnaryCall(client.newCall(stock, CallOptions.DEFAULT), "");
      Thread.sleep(1000);
    }
  }

  private static void stock(Warehouse warehouse, StreamObserver<String> reply) {
    try {
      reply.onNext(warehouse.ask(3000));
      reply.onCompleted();
    } catch (IOException e) {
      reply.onError(e);
    }
  }

  private static final class Nothing implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String value) {
      return new ByteArrayInputStream(new byte[0]);
    }

    @Override
    public String parse(InputStream stream) {
      return "";
    }
  }
}
