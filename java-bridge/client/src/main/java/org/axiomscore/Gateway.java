package org.axiomscore;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The Python side across its lives: calls go to the running one, and a dead one is replaced. */
final class Gateway implements AutoCloseable {
  static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  /** For work that has progress and can be interrupted, and may rightly take hours. */
  static final Duration UNLIMITED = Duration.ofDays(365);

  private static final int PROTOCOL = 4;

  private final Supplier<PythonProcess> launcher;
  private final Duration startTimeout;
  private final Duration timeout;
  private final ReentrantLock starting = new ReentrantLock();
  private volatile PythonProcess process;
  private volatile Channel channel;
  private volatile JsonObject description;
  private volatile boolean closed;

  /** Starts Python now, and again whenever it has died. */
  Gateway(Supplier<PythonProcess> launcher, Duration startTimeout, Duration timeout) {
    this.launcher = launcher;
    this.startTimeout = startTimeout;
    this.timeout = timeout;
    call("describe");
  }

  /** Attaches to a server that somebody else runs. */
  Gateway(int port, String token, Duration timeout) {
    this.launcher = null;
    this.startTimeout = timeout;
    this.timeout = timeout;
    channel = new Channel(port, token);
    try {
      check(call("describe"));
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  JsonObject description() {
    return description;
  }

  long pid() {
    PythonProcess current = process;
    return current == null ? -1 : current.pid();
  }

  ByteBuffer call(String method, Object... arguments) {
    return callWithin(timeout, method, arguments);
  }

  ByteBuffer callWithin(Duration limit, String method, Object... arguments) {
    try {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Channel used = running();
      try {
        return used.call(limit, method, arguments);
      } catch (TimeoutException late) {
        // Python may be stuck for good, and a thread of it cannot be stopped from outside.
        retire(used, false);
        throw new GatewayException("Python did not answer within " + seconds(limit) + ".");
      } catch (IOException broken) {
        throw new GatewayException(retire(used, true), broken);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The call to Python was interrupted.");
    }
  }

  static <T> T parse(ByteBuffer answer, Class<T> type) {
    return JSON.fromJson(StandardCharsets.UTF_8.decode(answer).toString(), type);
  }

  @Override
  public void close() {
    closed = true;
    stop();
  }

  private Channel running() throws InterruptedException {
    Channel current = channel;
    if (current != null && (launcher == null || process.isAlive())) {
      return current;
    }
    starting.lockInterruptibly();
    try {
      if (channel == null || !process.isAlive()) {
        start();
      }
      return channel;
    } finally {
      starting.unlock();
    }
  }

  private void start() throws InterruptedException {
    stop();
    requireOpen();
    process = launcher.get();
    Channel fresh = null;
    try {
      fresh = process.connect(startTimeout);
      check(fresh.call(timeout, "describe"));
      channel = fresh;
    } catch (TimeoutException late) {
      throw new GatewayException("Python did not start within " + seconds(startTimeout) + ".");
    } catch (IOException broken) {
      throw new GatewayException(process.fate(), broken);
    } catch (AxiomScoreException refusal) {
      // On a restart it is not the caller's request that Python has refused.
      throw description == null ? refusal : new GatewayException(refusal.getMessage(), refusal);
    } finally {
      if (channel == null || closed) {
        if (fresh != null) {
          fresh.close();
        }
        stop();
      }
      requireOpen();
    }
  }

  private void check(ByteBuffer answer) {
    JsonObject found = parse(answer, JsonObject.class);
    if (found.get("protocol").getAsInt() != PROTOCOL) {
      throw new GatewayException(
          "axiomscore "
              + found.get("version").getAsString()
              + " does not match this jar. "
              + Installation.ADVICE);
    }
    if (description != null && !description.equals(found)) {
      // Ids that the caller holds would now mean other classes.
      throw new GatewayException(
          "Python had to be restarted, and its model or ontology has changed since. Start a new scorer.");
    }
    description = found;
  }

  /** Ends the process behind a failed call, unless another thread has done so, and says why. */
  private String retire(Channel used, boolean broken) throws InterruptedException {
    requireOpen();
    if (launcher == null) {
      return "No axiomscore server at that port answers to that token.";
    }
    starting.lockInterruptibly();
    try {
      String fate = "Python ended during the call.";
      if (channel == used) {
        fate = broken ? process.fate() : fate;
        stop();
      }
      return fate + "\nThe next call starts it again.";
    } finally {
      starting.unlock();
    }
  }

  private void stop() {
    Channel current = channel;
    channel = null;
    if (current != null) {
      current.close();
    }
    if (process != null) {
      process.close();
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("This scorer has been closed.");
    }
  }

  private static String seconds(Duration duration) {
    return duration.toMillis() / 1000.0 + " s";
  }
}
