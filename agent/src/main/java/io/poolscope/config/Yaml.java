package io.poolscope.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds nodes from the parser's events. The library's composer has no bound on depth or values,
 * its tree takes much more of the host's heap, and it forgets the line on which an alias stands.
 */
final class Yaml {
  /** An alias counts for all that it stands for. */
  static final int MAX_VALUES = 50_000;

  private static final int MAX_DEPTH = 16;
  private static final String MERGE_KEY = "<<";
  private static final String CURLY_QUOTES = "\u201c\u201d\u2018\u2019";

  private final Parser parser;
  private final Map<String, YamlNode> anchored = new HashMap<>();
  private final Map<String, Integer> anchoredValues = new HashMap<>();
  private int values;

  private Yaml(String text) {
    // With a smaller buffer, a long line is copied again for each part of it.
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 1).build();
    parser = new ParserImpl(settings, new StreamReader(settings, text));
  }

  static YamlNode parse(byte[] bytes) throws BadConfiguration {
    // Text that is copied from a web page comes with no-break spaces.
    String text = TypedFile.decode(bytes).replace('\u00a0', ' ');
    try {
      return new Yaml(text).onlyDocument();
    } catch (MarkedYamlEngineException malformed) {
      // Its message quotes the line, which can hold a secret.
      int line = malformed.getProblemMark().map(Mark::getLine).orElse(0) + 1;
      int from = malformed.getContextMark().map(Mark::getLine).orElse(line - 1) + 1;
      String context = from == line ? "" : ", " + malformed.getContext() + " from line " + from;
      throw new BadConfiguration(line, "this is not YAML: " + malformed.getProblem() + context);
    } catch (ReaderException unprintable) {
      long breaks =
          text.codePoints().limit(unprintable.getPosition()).filter(c -> c == '\n').count();
      throw new BadConfiguration(
          (int) breaks + 1,
          String.format(
              "YAML does not allow the character U+%04X; save the file as UTF-8 text",
              unprintable.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException unreadable) {
      throw new BadConfiguration("this is not YAML 1.x");
    }
  }

  private YamlNode onlyDocument() throws BadConfiguration {
    YamlNode document = YamlNode.scalar(1, null);
    while (parser.hasNext()) {
      if (parser.next().getEventId() == Event.ID.DocumentStart) {
        YamlNode next = node(0);
        if (!document.isAbsent() && !next.isAbsent()) {
          throw new BadConfiguration(next.line, "a second document starts here; remove the ---");
        }
        document = next.isAbsent() ? document : next;
      }
    }
    return document;
  }

  private YamlNode node(int depth) throws BadConfiguration {
    NodeEvent event = (NodeEvent) parser.next();
    int line = event.getStartMark().map(Mark::getLine).orElse(0) + 1;
    if (depth > MAX_DEPTH) {
      throw new BadConfiguration(line, "this is nested more than " + MAX_DEPTH + " deep");
    }
    if (event instanceof AliasEvent) {
      return alias(((AliasEvent) event).getAlias().getValue(), line);
    }
    int before = values;
    count(1, line);
    YamlNode node;
    if (event instanceof ScalarEvent) {
      node = scalar((ScalarEvent) event, line);
    } else if (event.getEventId() == Event.ID.SequenceStart) {
      node = list(line, depth);
    } else {
      node = mapping(line, depth);
    }
    if (event.getAnchor().isPresent()) {
      anchored.put(event.getAnchor().get().getValue(), node);
      anchoredValues.put(event.getAnchor().get().getValue(), values - before);
    }
    return node;
  }

  private YamlNode alias(String name, int line) throws BadConfiguration {
    YamlNode node = anchored.get(name);
    if (node == null) {
      throw new BadConfiguration(
          line, "this alias has no anchor; put a pattern that starts with * in quotes");
    }
    count(anchoredValues.getOrDefault(name, 1), line);
    return node;
  }

  private void count(int more, int line) throws BadConfiguration {
    values += more;
    if (values > MAX_VALUES) {
      throw new BadConfiguration(
          line, "with its aliases expanded, the document has more than " + MAX_VALUES + " values");
    }
  }

  private static YamlNode scalar(ScalarEvent event, int line) throws BadConfiguration {
    String text = event.getValue();
    if (text.indexOf('\ufffd') >= 0) {
      throw new BadConfiguration(line, "this text is not UTF-8; save the file as UTF-8");
    }
    if (!event.isPlain()) {
      return YamlNode.scalar(line, text);
    }
    if (text.matches("(?s)[\\w-]+(\uff1a|:\u3000).*")) {
      throw new BadConfiguration(
          line, "this has a full-width colon or space; after a key, type : and a space");
    }
    return YamlNode.scalar(
        line,
        text.matches("|~|null|Null|NULL")
            ? null
            : withoutCurlyQuotes(text.replace("\u200b", ""), line));
  }

  /**
   * Chats and word processors put these in place of straight ones, and YAML takes them for letters.
   */
  private static String withoutCurlyQuotes(String text, int line) throws BadConfiguration {
    boolean opens = !text.isEmpty() && CURLY_QUOTES.indexOf(text.charAt(0)) >= 0;
    boolean closes = text.length() > 1 && CURLY_QUOTES.indexOf(text.charAt(text.length() - 1)) >= 0;
    if (opens && closes) {
      return text.substring(1, text.length() - 1);
    }
    if (opens || (closes && text.chars().filter(c -> CURLY_QUOTES.indexOf(c) >= 0).count() == 1)) {
      throw new BadConfiguration(
          line, "this has a curly quote with no partner; type straight ones");
    }
    return text;
  }

  private YamlNode list(int line, int depth) throws BadConfiguration {
    List<YamlNode> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    parser.next();
    return YamlNode.list(line, items);
  }

  private YamlNode mapping(int line, int depth) throws BadConfiguration {
    Map<String, YamlNode> fields = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      YamlNode key = node(depth + 1);
      if (key.text == null) {
        throw new BadConfiguration(key.line, "a key must be text");
      }
      YamlNode earlier = fields.put(key.text, node(depth + 1).at(key.line));
      if (earlier != null) {
        throw new BadConfiguration(key.line, "this key is on line " + earlier.line + " already");
      }
    }
    parser.next();
    YamlNode merged = fields.remove(MERGE_KEY);
    if (merged != null) {
      for (YamlNode other :
          merged.items != null ? merged.items : Collections.singletonList(merged)) {
        if (other.fields == null) {
          throw new BadConfiguration(merged.line, MERGE_KEY + " takes the alias of a mapping");
        }
        other.fields.forEach(fields::putIfAbsent);
      }
    }
    return YamlNode.mapping(line, fields);
  }
}
