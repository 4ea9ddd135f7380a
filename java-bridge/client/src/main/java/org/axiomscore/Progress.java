package org.axiomscore;

/** Hears of long work in Python. It is called on a background thread, and must return quickly. */
@FunctionalInterface
public interface Progress {
  void report(String task, long done, long total);
}
