package demo.shop;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Switches faults and sets the load while the shop runs. */
@RestController
class ControlRoutes {
  private final Faults faults;
  private final LoadGenerator load;

  ControlRoutes(Faults faults, LoadGenerator load) {
    this.faults = faults;
    this.load = load;
  }

  @GetMapping("/faults")
  String faults() {
    return Stream.of(Fault.values())
        .map(fault -> fault + (faults.isOn(fault) ? " on\n" : " off\n"))
        .collect(Collectors.joining());
  }

  @PutMapping("/faults/{name}")
  String switchOn(@PathVariable String name) {
    faults.set(Fault.named(name), true);
    return faults();
  }

  @DeleteMapping("/faults/{name}")
  String switchOff(@PathVariable String name) {
    faults.set(Fault.named(name), false);
    return faults();
  }

  @GetMapping("/load")
  String load() {
    return load.summary() + "\n";
  }

  @PutMapping("/load")
  String setRate(@RequestParam int rate) {
    load.setRate(rate);
    return load();
  }

  @ExceptionHandler(exception = IllegalArgumentException.class, produces = "text/plain")
  @ResponseStatus(HttpStatus.BAD_REQUEST)
  String refuse(Exception cause) {
    return cause.getMessage() + "\n";
  }
}
