package org.axiomscore;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * A child running {@code axiomscore serve --child}. It exits when its standard input closes, which
 * the system does however the JVM ends.
 */
final class PythonProcess implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("org.axiomscore");
  private static final int KEPT_MESSAGES = 12;
  private static final String REFUSAL = "error: ";

  private final String executable;
  private final Process process;
  private final Thread messageReader;
  private final Deque<String> messages = new ConcurrentLinkedDeque<>();
  private final CompletableFuture<JsonObject> address = new CompletableFuture<>();

  PythonProcess(List<String> command, Progress progress) {
    executable = command.get(0);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("PYTHONIOENCODING", "utf-8");
    try {
      process = builder.start();
    } catch (IOException failure) {
      throw new GatewayException(
          "Cannot run axiomscore at " + executable + ". " + Installation.ADVICE, failure);
    }
    messageReader =
        Threads.daemon("axiomscore-stderr", () -> read(process.getErrorStream(), this::keep));
    Threads.daemon(
        "axiomscore-stdout",
        () -> {
          try {
            read(process.getInputStream(), line -> hear(line, progress));
          } finally {
            address.completeExceptionally(new IOException("it gave no address"));
          }
        });
  }

  /** Waits until Python has loaded its files and listens. */
  Channel connect(Duration timeout) throws InterruptedException, TimeoutException {
    try {
      JsonObject ready = address.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return new Channel(ready.get("port").getAsInt(), ready.get("token").getAsString());
    } catch (ExecutionException ended) {
      String fate = fate();
      String last = messages.peekLast();
      if (last != null && last.startsWith(REFUSAL)) {
        throw new AxiomScoreException(last.substring(REFUSAL.length()));
      }
      throw new GatewayException(
          executable
              + " did not start as the axiomscore that this jar needs. "
              + Installation.ADVICE
              + " "
              + fate);
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  long pid() {
    return process.pid();
  }

  /** How the process ended, with its last messages. */
  String fate() throws InterruptedException {
    if (!process.waitFor(1, TimeUnit.SECONDS)) {
      return "Python stopped answering.";
    }
    messageReader.join(1000);
    return ("Python exited with status "
            + process.exitValue()
            + ".\n"
            + String.join("\n", messages))
        .strip();
  }

  @Override
  public void close() {
    // On Windows the command is a launcher, and Python its child.
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
  }

  private void hear(String line, Progress progress) {
    if (line.startsWith("{\"port\"")) {
      address.complete(JsonParser.parseString(line).getAsJsonObject());
    } else if (line.startsWith("{\"task\"")) {
      JsonObject step = JsonParser.parseString(line).getAsJsonObject();
      progress.report(
          step.get("task").getAsString(),
          step.get("done").getAsLong(),
          step.get("total").getAsLong());
    }
  }

  private void keep(String message) {
    LOG.log(
        message.startsWith("warning: ") ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
        message);
    messages.addLast(message);
    if (messages.size() > KEPT_MESSAGES) {
      messages.removeFirst();
    }
  }

  private static void read(InputStream stream, Consumer<String> reader) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        reader.accept(line);
      }
    }
  }
}
