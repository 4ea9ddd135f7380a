package org.axiomscore.protege;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.axiomscore.AxiomScoreException;

/**
 * Runs one job at a time off the Swing thread, and hands back only the newest job's result. Its
 * methods are called on the Swing thread, and so are the callbacks.
 */
final class Worker {
  private final ExecutorService thread = thread();
  private Future<?> pending;
  private Object newest;

  /** It ends when it has nothing to do, and ignores work once it is shut down. */
  static ExecutorService thread() {
    return new ThreadPoolExecutor(
        0,
        1,
        10,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        Worker::daemon,
        new ThreadPoolExecutor.DiscardPolicy());
  }

  static Thread detach(Runnable work) {
    Thread thread = daemon(work);
    thread.start();
    return thread;
  }

  /** An earlier job that has begun runs to its end unheard; one that has not is dropped. */
  <T> void run(Callable<T> job, Consumer<T> done, Consumer<String> failed) {
    forget();
    Object ticket = new Object();
    newest = ticket;
    pending =
        thread.submit(
            () -> {
              try {
                T result = job.call();
                deliver(ticket, () -> done.accept(result));
              } catch (AxiomScoreException refusal) {
                deliver(ticket, () -> failed.accept(refusal.getMessage()));
              } catch (Exception | LinkageError | OutOfMemoryError failure) {
                deliver(ticket, () -> failed.accept(failure.toString()));
              }
            });
  }

  boolean isBusy() {
    return newest != null;
  }

  void forget() {
    stop(false);
  }

  /** Also interrupts the job, which stops its work in Python. */
  void cancel() {
    stop(true);
  }

  private void stop(boolean interrupt) {
    newest = null;
    if (pending != null) {
      pending.cancel(interrupt);
      pending = null;
    }
  }

  private void deliver(Object ticket, Runnable callback) {
    SwingUtilities.invokeLater(
        () -> {
          if (newest == ticket) {
            newest = null;
            callback.run();
          }
        });
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "axiomscore-worker");
    thread.setDaemon(true);
    return thread;
  }
}
