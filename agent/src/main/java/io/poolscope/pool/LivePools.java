package io.poolscope.pool;

import java.util.List;

/** The pool objects behind the rows, oldest first. */
public interface LivePools {
  List<LivePool> all();

  List<LivePool> named(String row);
}
