package org.axiomscore;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.SocketFactory;
import py4j.CallbackConnection;
import py4j.GatewayServer;
import py4j.NetworkUtil;
import py4j.Protocol;
import py4j.Py4JException;
import py4j.ReturnObject;
import py4j.reflection.PythonProxyHandler;

/**
 * Py4J connections to one server, one for each concurrent call. Nothing listens on the Java side.
 *
 * <p>Py4J's own pool resends failed calls, and can neither interrupt a call nor time out a write.
 * Here a watchdog closes the socket of a call that is late or whose thread was interrupted.
 */
final class Channel implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String BYTES_ANSWER = "" + Protocol.SUCCESS + Protocol.BYTES_TYPE;
  private static final int WATCH_MILLIS = 50;

  private final int port;
  private final String token;
  private final AtomicLong requests = new AtomicLong();
  private final Set<Line> lines = ConcurrentHashMap.newKeySet();
  private final Deque<Line> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Channel(int port, String token) {
    this.port = port;
    this.token = token;
    GatewayServer.turnLoggingOff(); // It would log the token and every payload.
    Threads.daemon("axiomscore-watchdog", this::watch);
  }

  /** The body of the answer, little-endian. Arguments are strings, numbers or byte arrays. */
  ByteBuffer call(Duration timeout, String method, Object... arguments)
      throws IOException, TimeoutException, InterruptedException {
    long request = requests.incrementAndGet();
    String command = command(method, request, arguments);
    Line line = idle.pollFirst();
    if (line == null) {
      line = new Line();
      lines.add(line);
    }
    ByteBuffer answer;
    try {
      answer = decode(line.exchange(command, timeout), request);
    } catch (IOException | Py4JException failure) {
      // What is left in this stream could be taken for the next call's answer.
      line.close();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (line.late) {
        throw new TimeoutException();
      }
      // Py4J's message holds the whole payload.
      throw failure instanceof IOException
          ? (IOException) failure
          : new IOException("the connection broke", failure.getCause());
    }
    if (lines.contains(line)) {
      idle.addFirst(line);
    }
    if (answer.get() != 0) {
      throw new AxiomScoreException(StandardCharsets.UTF_8.decode(answer).toString());
    }
    return answer;
  }

  @Override
  public void close() {
    closed = true;
    lines.forEach(Line::close);
  }

  private static String command(String method, long request, Object[] arguments) {
    StringBuilder command = new StringBuilder(PythonProxyHandler.CALL_PROXY_COMMAND_NAME);
    command.append(Protocol.ENTRY_POINT_OBJECT_ID).append('\n').append(method).append('\n');
    command.append(Protocol.LONG_TYPE).append(request).append('\n');
    for (Object argument : arguments) {
      command.append(ReturnObject.getPrimitiveReturnObject(argument).getCommandPart()).append('\n');
    }
    return command.append(Protocol.END).append('\n').toString();
  }

  private static ByteBuffer decode(String reply, long request) throws IOException {
    if (reply.startsWith(BYTES_ANSWER)) {
      byte[] bytes = Base64.getDecoder().decode(reply.substring(BYTES_ANSWER.length()));
      ByteBuffer answer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      if (bytes.length > Long.BYTES && answer.getLong() == request) {
        return answer;
      }
    }
    throw new IOException("the answer does not belong to the request");
  }

  private void watch() throws InterruptedException {
    while (!closed) {
      Thread.sleep(WATCH_MILLIS);
      lines.forEach(Line::closeIfAbandoned);
    }
  }

  /** One connection. It is its own socket factory, which is how Py4J lets a socket be set up. */
  private final class Line extends SocketFactory {
    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private CallbackConnection connection;
    private Thread caller;
    private long deadline;
    private volatile boolean late;

    String exchange(String command, Duration timeout) throws IOException {
      await(Thread.currentThread(), System.nanoTime() + timeout.toNanos());
      try {
        if (closed) {
          throw new IOException("the connection was closed");
        }
        if (connection == null) {
          connection = new CallbackConnection(port, InetAddress.getByName(HOST), this, 0, token);
          connection.start();
        }
        return connection.sendCommand(command);
      } finally {
        await(null, 0);
      }
    }

    private synchronized void await(Thread caller, long deadline) {
      this.caller = caller;
      this.deadline = deadline;
    }

    synchronized void closeIfAbandoned() {
      if (caller != null) {
        late = System.nanoTime() - deadline > 0;
        if (late || caller.isInterrupted()) {
          close();
        }
      }
    }

    void close() {
      lines.remove(this);
      NetworkUtil.quietlyClose(socket);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
      socket.setTcpNoDelay(true); // Otherwise a request of some kilobytes waits 40 ms.
      socket.connect(new InetSocketAddress(host, port));
      return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }
  }
}
