package org.axiomscore;

import java.io.IOException;

/** Background threads that never keep the JVM alive. */
final class Threads {
  interface Work {
    void run() throws IOException, InterruptedException;
  }

  private Threads() {}

  static Thread daemon(String name, Work work) {
    Runnable untilStopped =
        () -> {
          try {
            work.run();
          } catch (IOException | InterruptedException stopped) {
            // The stream that it was reading has been closed: its work is over.
          }
        };
    Thread thread = new Thread(untilStopped, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
