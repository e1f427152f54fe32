package io.poolscope.model;

/** A pattern for a whole name, where {@code *} is any run of characters and {@code ?} is one. */
public final class Glob {
  private final String pattern;
  private final String withoutNumber;

  public Glob(String pattern) {
    this.pattern = pattern;
    this.withoutNumber = pattern.contains("*") ? pattern : CountedNames.withoutNumber(pattern);
  }

  public boolean matches(String name) {
    return matches(pattern, name)
        || (!withoutNumber.equals(pattern) && matches(withoutNumber, name));
  }

  /** Goes back only to the last star, so that no pattern takes exponential time. */
  private static boolean matches(String pattern, String name) {
    int at = 0;
    int afterStar = -1;
    int starEnd = 0;
    int read = 0;
    while (read < name.length()) {
      boolean more = at < pattern.length();
      if (more && pattern.charAt(at) == '*') {
        afterStar = ++at;
        starEnd = read;
      } else if (more && (pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(read))) {
        at++;
        read++;
      } else if (afterStar >= 0) {
        at = afterStar;
        read = ++starEnd;
      } else {
        return false;
      }
    }
    while (at < pattern.length() && pattern.charAt(at) == '*') {
      at++;
    }
    return at == pattern.length();
  }

  @Override
  public String toString() {
    return pattern;
  }
}
