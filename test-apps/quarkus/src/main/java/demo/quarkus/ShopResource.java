package demo.quarkus;

import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;

/** One route on the worker pool, and one on the event loops. */
@Path("/")
public class ShopResource {
  @GET
  @Path("stock")
  public String stock(@QueryParam("millis") long millis) throws InterruptedException {
    Thread.sleep(millis);
    return "in stock";
  }

  @GET
  @Path("price")
  @NonBlocking
  public String price(@QueryParam("millis") long millis) throws InterruptedException {
    Thread.sleep(millis);
    return "12.50";
  }
}
