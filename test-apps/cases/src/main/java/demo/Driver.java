package demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs any number of cases in one JVM, on command. A case is a plain class with one public
 * constructor and public methods, whose parameters are strings, numbers, booleans or enums.
 *
 * <p>A command is one line of tab-separated words on stdin: {@code id new class args...}, or {@code
 * id case method args...} where {@code case} is the id of a {@code new}. The answer on stdout is
 * {@code #id ok result} or {@code #id failed exception}. The JVM exits at the end of stdin.
 */
public final class Driver {
  private final Map<String, Object> cases = new ConcurrentHashMap<>();

  private Driver() {}

  public static void main(String[] args) throws IOException {
    Driver driver = new Driver();
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println("ready");
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      List<String> words = Arrays.asList(line.split("\t", -1));
      // A fresh thread, so that no command waits for another or inherits its ThreadLocals.
      new Thread(() -> driver.answer(words), "command-" + words.get(0)).start();
    }
    System.exit(0);
  }

  private void answer(List<String> words) {
    String id = words.get(0);
    try {
      System.out.println(
          "#" + id + " ok " + run(id, words.get(1), words.get(2), words.subList(3, words.size())));
    } catch (Throwable e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      e.printStackTrace();
      System.out.println("#" + id + " failed " + cause);
    }
  }

  private Object run(String id, String target, String name, List<String> args)
      throws ReflectiveOperationException {
    if (target.equals("new")) {
      Constructor<?> constructor = Class.forName(name).getConstructors()[0];
      cases.put(id, constructor.newInstance(convert(args, constructor)));
      return id;
    }
    Object instance = Objects.requireNonNull(cases.get(target), target);
    for (Method method : instance.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == args.size()) {
        return String.valueOf(method.invoke(instance, convert(args, method)));
      }
    }
    throw new NoSuchMethodException(instance.getClass().getName() + "." + name + args);
  }

  private static Object[] convert(List<String> args, Executable callee)
      throws ReflectiveOperationException {
    if (args.size() != callee.getParameterCount()) {
      throw new IllegalArgumentException(callee + " cannot take " + args);
    }
    Object[] values = new Object[args.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = convert(args.get(i), callee.getParameterTypes()[i]);
    }
    return values;
  }

  private static Object convert(String text, Class<?> type) throws ReflectiveOperationException {
    if (type == int.class) {
      return Integer.valueOf(text);
    } else if (type == long.class) {
      return Long.valueOf(text);
    } else if (type == boolean.class) {
      return Boolean.valueOf(text);
    }
    return type.isEnum() ? type.getField(text).get(null) : text;
  }
}
