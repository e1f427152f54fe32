package demo.libraries;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.boot.actuate.management.ThreadDumpEndpoint;

/** Saves this JVM's threads as Spring Boot Actuator's endpoint answers. */
public final class ActuatorDumps {
  public ActuatorDumps() {}

  public void save(String textFile, String jsonFile) throws IOException {
    ThreadDumpEndpoint endpoint = new ThreadDumpEndpoint();
    Files.writeString(Path.of(textFile), endpoint.textThreadDump());
    new ObjectMapper().writeValue(new File(jsonFile), endpoint.threadDump());
  }
}
