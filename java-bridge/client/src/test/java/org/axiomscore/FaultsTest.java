package org.axiomscore;

import static org.axiomscore.Example.AXIOM;
import static org.junit.jupiter.api.Assertions.*;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "uses signals and shell scripts")
class FaultsTest {
  @TempDir Path folder;

  @Test
  void deathDuringACallIsReportedAndTheNextCallWorks() throws Exception {
    try (AxiomScorer scorer = AxiomScorer.start(Example.MODEL)) {
      double before = scorer.score(AXIOM);
      ProcessHandle python = freeze(scorer);
      soon(python::destroyForcibly);
      fails("exited with status 137", () -> scorer.score(AXIOM));
      assertEquals(before, scorer.score(AXIOM));
      assertNotEquals(python.pid(), scorer.pid());
    }
  }

  @Test
  void aRestartNeverBringsAnotherModel() throws Exception {
    Path model = Files.copy(Example.MODEL, folder.resolve("my model.axs"));
    try (AxiomScorer scorer = AxiomScorer.start(model)) {
      double before = scorer.score(AXIOM);
      Files.write(model, new byte[1], StandardOpenOption.APPEND);
      ProcessHandle python = ProcessHandle.of(scorer.pid()).orElseThrow();
      python.destroyForcibly();
      python.onExit().get();
      fails("has changed", () -> scorer.score(AXIOM));
      Files.delete(model);
      fails("my model.axs", () -> scorer.score(AXIOM));
      Files.copy(Example.MODEL, model);
      assertEquals(before, scorer.score(AXIOM));
    }
  }

  @Test
  void aStuckPythonTimesOutEvenWhileTheRequestIsBeingWritten() throws Exception {
    try (AxiomScorer scorer =
        AxiomScorer.builder().model(Example.MODEL).timeout(Duration.ofSeconds(3)).start()) {
      ProcessHandle python = freeze(scorer);
      fails("did not answer within 3.0 s", () -> scorer.score("x".repeat(30 << 20)));
      assertFalse(python.isAlive());
      assertTrue(Double.isFinite(scorer.score(AXIOM)));
    }
  }

  @Test
  void anInterruptedCallsAnswerIsNotGivenToTheNext() throws Exception {
    try (AxiomScorer scorer = AxiomScorer.start(Example.MODEL)) {
      double expected = scorer.score(AXIOM);
      ProcessHandle python = freeze(scorer);
      soon(Thread.currentThread()::interrupt);
      assertThrows(CancellationException.class, () -> scorer.score("Otter SubClassOf Bird"));
      assertTrue(Thread.interrupted());
      signal("CONT", python.pid());
      assertEquals(expected, scorer.score(AXIOM));
      assertEquals(python.pid(), scorer.pid());
    }
  }

  @Test
  void closingEndsPythonForGood() {
    AxiomScorer scorer = AxiomScorer.start(Example.MODEL);
    ProcessHandle python = ProcessHandle.of(scorer.pid()).orElseThrow();
    scorer.close();
    assertFalse(python.isAlive());
    assertThrows(IllegalStateException.class, () -> scorer.score(AXIOM));
  }

  @Test
  void aStartThatFailsSaysWhyAndLeavesNoProcess() throws Exception {
    fails("pipx install", () -> AxiomScorer.builder().executable(folder.resolve("absent")).start());
    fails("No module named", () -> script("echo 'No module named axiomscore' >&2; exit 1").start());
    fails(
        "did not start within",
        () -> script("exec sleep 60").startTimeout(Duration.ofMillis(200)).start());
    String refusal =
        assertThrowsExactly(AxiomScoreException.class, () -> AxiomScorer.start(Example.ONTOLOGY))
            .getMessage();
    assertTrue(refusal.contains("example.ttl: "), refusal);
    assertEquals(0, ProcessHandle.current().children().count());
  }

  @Test
  void attachingNeedsTheTokenAndLeavesTheServerRunning() throws Exception {
    Process serve = Example.command("serve", Example.MODEL.toString());
    try (BufferedReader output =
        new BufferedReader(new InputStreamReader(serve.getInputStream()))) {
      JsonObject address = JsonParser.parseString(output.readLine()).getAsJsonObject();
      int port = address.get("port").getAsInt();
      String token = address.get("token").getAsString();
      fails("token", () -> AxiomScorer.attach(port, "wrong"));
      AxiomScorer.attach(port, token).close();
      try (AxiomScorer scorer = AxiomScorer.attach(port, token)) {
        assertTrue(Double.isFinite(scorer.score(AXIOM)));
        serve.destroyForcibly().waitFor();
        fails("No axiomscore server", () -> scorer.score(AXIOM));
      }
    } finally {
      serve.destroyForcibly().waitFor();
    }
  }

  @Test
  void anotherVersionIsRefused() throws Exception {
    try (ServerSocket server = answeringOnce(1, "{\"protocol\": 99, \"version\": \"9.0\"}")) {
      fails("9.0 does not match", () -> AxiomScorer.attach(server.getLocalPort(), "token"));
    }
  }

  @Test
  void anAnswerToAnotherRequestIsRefused() throws Exception {
    try (ServerSocket server = answeringOnce(7, "{\"protocol\": 1}")) {
      Throwable cause =
          fails("", () -> AxiomScorer.attach(server.getLocalPort(), "token")).getCause();
      assertEquals("the answer does not belong to the request", cause.getMessage());
    }
  }

  @Test
  void theCommandIsFoundOnThePathOrWhereInstallersPutIt() throws Exception {
    Path onPath = executable(folder.resolve("a b/axiomscore"), "");
    Path byPipx = executable(folder.resolve(".local/bin/axiomscore"), "");
    String home = folder.toString();
    assertEquals(
        onPath, Installation.find(null, "." + ":" + onPath.getParent(), home).orElseThrow());
    assertEquals(byPipx, Installation.find("", null, home).orElseThrow());
    assertEquals(onPath, Installation.find(onPath.toString(), null, home).orElseThrow());
  }

  private static GatewayException fails(String words, Executable call) {
    GatewayException failure = assertThrows(GatewayException.class, call);
    assertTrue(failure.getMessage().contains(words), failure.getMessage());
    return failure;
  }

  private static ProcessHandle freeze(AxiomScorer scorer) throws Exception {
    signal("STOP", scorer.pid());
    String stopped = "until ps -o stat= -p " + scorer.pid() + " | grep -q T; do sleep 0.05; done";
    assertEquals(0, new ProcessBuilder("sh", "-c", stopped).start().waitFor());
    return ProcessHandle.of(scorer.pid()).orElseThrow();
  }

  private static void signal(String name, long pid) throws Exception {
    assertEquals(0, new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor());
  }

  private static void soon(Runnable action) {
    CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS).execute(action);
  }

  private ScorerBuilder script(String body) throws Exception {
    return AxiomScorer.builder().executable(executable(folder.resolve("script"), body));
  }

  private static Path executable(Path file, String body) throws Exception {
    Files.createDirectories(file.getParent());
    assertTrue(Files.writeString(file, "#!/bin/sh\n" + body).toFile().setExecutable(true));
    return file;
  }

  private static ServerSocket answeringOnce(long request, String json) throws Exception {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
    ByteBuffer answer = ByteBuffer.allocate(9 + json.length()).order(ByteOrder.LITTLE_ENDIAN);
    answer.putLong(request).put((byte) 0).put(json.getBytes(StandardCharsets.UTF_8));
    Threads.daemon(
        "server",
        () -> {
          try (Socket peer = server.accept()) {
            new PrintStream(peer.getOutputStream(), true)
                .print("!yv\n!yj" + Base64.getEncoder().encodeToString(answer.array()) + "\n");
            peer.getInputStream().readAllBytes();
          }
        });
    return server;
  }
}
