package org.axiomscore;

import static org.axiomscore.Example.AXIOM;
import static org.axiomscore.Example.PARK;
import static org.junit.jupiter.api.Assertions.*;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ScoringTest {
  private static AxiomScorer scorer;
  private static List<String> classes;

  @BeforeAll
  static void start() {
    scorer = AxiomScorer.builder().model(Example.MODEL).ontology(Example.ONTOLOGY).start();
    classes = scorer.classes();
  }

  @AfterAll
  static void stop() {
    scorer.close();
  }

  @Test
  void aDefinitionIsLearned() {
    LearningProblem otter = LearningProblem.ofClass(Example.PARK + "Otter").top(2).folds(2);
    Description best = scorer.workspace().learn(otter).all().get(0);
    assertTrue(best.f1() > 0.9 && best.testF1() > 0.5, best.toString());
    Description again = scorer.workspace().learn(LearningProblem.of(best.members())).all().get(0);
    assertEquals(best.members(), again.members());
    refused(
        "no individual", () -> scorer.workspace().learn(LearningProblem.of(List.of("<urn:x>"))));
  }

  @Test
  void aNewTermIsPlaced() {
    List<Placement> found = scorer.workspace().place("emperor penguin", "", 3);
    assertEquals(Example.PARK + "Penguin", found.get(0).parent());
    assertEquals("penguin", found.get(0).parentLabel());
    assertTrue(found.get(0).confidence() > found.get(1).confidence());
    assertEquals(
        Example.PARK + "Otter", scorer.workspace().place("otters", "", 1).get(0).existsAs());
  }

  @Test
  void everyWayOfAskingAgreesWithTheCommandLine() throws Exception {
    int[] left = ids(1, 60);
    int[] right = ids(2, 60);
    for (Kind kind : List.of(Kind.SUBCLASS, Kind.DISJOINT, Kind.EQUIVALENT)) {
      List<String> axioms = axioms(kind, left, right);
      JsonArray expected = fromCommandLine(axioms);
      double[] byText = scorer.score(axioms);
      double[] byIds = scorer.score(kind, left, right);
      List<Prediction> predicted = scorer.predict(axioms);
      assertEquals(predicted.toString(), scorer.predict(kind, left, right).toString());
      for (int i = 0; i < left.length; i++) {
        JsonObject row = expected.get(i).getAsJsonObject();
        double score = row.get("score").getAsDouble();
        assertEquals(score, byText[i], 1e-4);
        assertEquals(score, byIds[i], 1e-4);
        assertEquals(score, scorer.score(axioms.get(i)), 1e-4);
        assertEquals(score, scorer.score(kind, left[i], right[i]), 1e-4);
        assertEquals(score, scorer.score(kind, classes.get(left[i]), classes.get(right[i])), 1e-4);
        assertEquals(score, predicted.get(i).score(), 1e-4);
        assertEquals(row.get("low").getAsDouble(), predicted.get(i).low(), 1e-4);
        assertEquals(row.get("high").getAsDouble(), predicted.get(i).high(), 1e-4);
        assertEquals(row.get("logic").getAsString(), predicted.get(i).logic().toString());
        assertEquals(row.get("source").getAsString(), predicted.get(i).source().toString());
      }
    }
  }

  @Test
  void aBatchOfManyMessagesKeepsItsOrder() {
    int[] left = ids(3, 40_000);
    int[] right = ids(4, 40_000);
    double[] scores = scorer.score(Kind.SUBCLASS, left, right);
    assertArrayEquals(scores, scorer.score(axioms(Kind.SUBCLASS, left, right)), 1e-6);
    assertEquals(scorer.score(Kind.SUBCLASS, left[39_999], right[39_999]), scores[39_999], 1e-6);
  }

  @Test
  void emptyBatchesGiveEmptyAnswers() {
    assertEquals(0, scorer.score(List.of()).length);
    assertEquals(0, scorer.score(Kind.SUBCLASS, new int[0], new int[0]).length);
    assertEquals(List.of(), scorer.assess(List.of()));
  }

  @Test
  void idsAreIndexesOfClasses() {
    assertArrayEquals(IntStream.range(0, classes.size()).toArray(), scorer.classIds(classes));
    assertTrue(scorer.kinds().contains(Kind.DISJOINT));
  }

  @Test
  void vectorsAreSimilaritiesHoweverManyMessagesTheyTake() {
    int[] left = ids(5, 1_500);
    int[] right = ids(6, 1_500);
    float[][] vectors = scorer.encode(Kind.DISJOINT, left, right);
    assertTrue((long) vectors.length * vectors[0].length > 1 << 21, "needs several messages");
    for (int i : new int[] {0, 750, 1_499}) {
      float[] mirrored = scorer.encode(Kind.DISJOINT, classes.get(right[i]), classes.get(left[i]));
      assertArrayEquals(mirrored, vectors[i], 1e-6f);
      assertTrue(
          IntStream.range(0, mirrored.length).allMatch(j -> mirrored[j] > 0 && mirrored[j] <= 1));
    }
  }

  @Test
  void assessCountsIndividuals() {
    List<Assessment> rows =
        scorer.assess(List.of(AXIOM, "Mammal DisjointWith Fish", "Kiwi SubClassOf Carnivore"));
    assertEquals(28, rows.get(0).support());
    assertEquals(28, rows.get(0).confirmations());
    assertEquals(1, rows.get(0).score());
    assertEquals(Source.EXACT, rows.get(0).source());
    assertEquals(2, rows.get(1).counterexamples());
    assertEquals(Logic.ENTAILED, rows.get(1).logic());
    assertEquals(Source.NO_EVIDENCE, rows.get(2).source());
    assertTrue(Double.isNaN(rows.get(2).score()));
  }

  @Test
  void keepingGoingGivesNaNAndTheCause() {
    List<String> axioms = List.of("SubClassOf(:Oter :Animal)", AXIOM, "", "e\n\\n\r𝔸\ne\n");
    assertArrayEquals(
        new double[] {Double.NaN, scorer.score(AXIOM), Double.NaN, Double.NaN},
        scorer.tryScore(axioms),
        1e-6);
    Prediction unknown = scorer.tryPredict(axioms).get(0);
    assertTrue(unknown.error().orElseThrow().contains("Otter"), unknown.toString());
    assertEquals(Source.NO_EVIDENCE, unknown.source());
  }

  @Test
  void aRefusalNamesThePlaceInTheWholeBatch() {
    List<String> axioms = new ArrayList<>(Collections.nCopies(50_000, AXIOM));
    axioms.set(49_000, "SubClassOf(:Oter :Animal)");
    refused("axiom 49001: ", () -> scorer.score(axioms));
    refused("axiom 49001: ", () -> scorer.predict(axioms));
    refused("axiom 49001: ", () -> scorer.assess(axioms));
  }

  @Test
  void badInputIsRefusedAndTheSameProcessGoesOn() {
    long pid = scorer.pid();
    refused("out of range", () -> scorer.score(Kind.SUBCLASS, -1, 1));
    refused("out of range", () -> scorer.score(Kind.SUBCLASS, 1, classes.size()));
    refused("out of range", () -> scorer.encode(Kind.SUBCLASS, new int[] {-1}, new int[] {1}));
    refused("out of range", () -> scorer.predict(Kind.SUBCLASS, new int[] {1}, new int[] {-1}));
    refused("Otter", () -> scorer.classIds(List.of(PARK + "Oter")));
    refused("", () -> scorer.score("e\n\\n\r\ne\n"));
    refused("64 MB", () -> scorer.score("x".repeat(65 << 20)));
    assertThrows(
        IllegalArgumentException.class, () -> scorer.score(Kind.SUBCLASS, new int[1], new int[2]));
    assertEquals(pid, scorer.pid());
  }

  @Test
  void threadsGetTheirOwnAnswers() throws Exception {
    List<Callable<Void>> callers = new ArrayList<>();
    for (int thread = 0; thread < 32; thread++) {
      int[] left = ids(100 + thread, 200);
      int[] right = ids(200 + thread, 200);
      double[] expected = scorer.score(Kind.SUBCLASS, left, right);
      callers.add(
          () -> {
            for (int i = 0; i < left.length; i++) {
              assertEquals(expected[i], scorer.score(Kind.SUBCLASS, left[i], right[i]), 1e-6);
            }
            return null;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(callers.size());
    for (Future<Void> caller : pool.invokeAll(callers)) {
      caller.get();
    }
    pool.shutdown();
  }

  private static void refused(String words, Executable call) {
    String message = assertThrowsExactly(AxiomScoreException.class, call).getMessage();
    assertTrue(message.contains(words), message);
    assertEquals(Logic.ENTAILED, scorer.predict("Otter SubClassOf Mammal").logic());
  }

  private static int[] ids(int seed, int count) {
    return new Random(seed).ints(count, 0, classes.size()).toArray();
  }

  private static List<String> axioms(Kind kind, int[] left, int[] right) {
    List<String> axioms = new ArrayList<>();
    for (int i = 0; i < left.length; i++) {
      axioms.add(kind + "(<" + classes.get(left[i]) + "> <" + classes.get(right[i]) + ">)");
    }
    return axioms;
  }

  private static JsonArray fromCommandLine(List<String> axioms) throws Exception {
    Process score = Example.command("score", Example.MODEL.toString(), "-", "--format", "json");
    try (OutputStream input = score.getOutputStream()) {
      input.write(String.join("\n", axioms).getBytes(StandardCharsets.UTF_8));
    }
    return JsonParser.parseString(
            new String(score.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .getAsJsonArray();
  }
}
