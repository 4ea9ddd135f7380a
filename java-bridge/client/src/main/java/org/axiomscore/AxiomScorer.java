package org.axiomscore;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Scores axioms through a Python process. One scorer can be shared by any number of threads.
 *
 * <p>Axioms are text in functional or Manchester syntax, or pairs of class ids. Refused input
 * throws {@link AxiomScoreException}; a missing, dead or silent Python throws {@link
 * GatewayException}; an interrupted call throws {@link java.util.concurrent.CancellationException}.
 */
public final class AxiomScorer implements AutoCloseable {
  private static final int IDS_PER_CALL = 1 << 15;
  private static final int CHARACTERS_PER_CALL = 1 << 20;

  private final Gateway gateway;

  AxiomScorer(Gateway gateway) {
    this.gateway = gateway;
  }

  /** Starts Python on a model file. It ends with {@link #close}, or with the JVM. */
  public static AxiomScorer start(Path model) {
    return builder().model(model).start();
  }

  public static ScorerBuilder builder() {
    return new ScorerBuilder();
  }

  /** Uses a running {@code axiomscore serve}, which prints its port and token. */
  public static AxiomScorer attach(int port, String token) {
    return builder().attach(port, token);
  }

  /** The axiom types that the model was trained for. */
  public Set<Kind> kinds() {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    gateway
        .description()
        .getAsJsonArray("kinds")
        .forEach(kind -> kinds.add(Gateway.JSON.fromJson(kind, Kind.class)));
    return kinds;
  }

  /** The version of the Python package. */
  public String version() {
    return gateway.description().get("version").getAsString();
  }

  /** The model's class IRIs. A class's id is its index. */
  public List<String> classes() {
    return List.of(Gateway.parse(gateway.call("classes"), String[].class));
  }

  public int[] classIds(List<String> iris) {
    int[] ids = new int[iris.size()];
    int done = 0;
    for (List<String> part : parts(iris)) {
      gateway
          .call("class_ids", Gateway.JSON.toJson(part))
          .asIntBuffer()
          .get(ids, done, part.size());
      done += part.size();
    }
    return ids;
  }

  public double score(String axiom) {
    return gateway.call("score_one", axiom).getFloat();
  }

  /** Scores an axiom between two named terms, given by their full IRIs. */
  public double score(Kind kind, String left, String right) {
    return score(kind + "(<" + left + "> <" + right + ">)");
  }

  public double score(Kind kind, int left, int right) {
    return score(kind, new int[] {left}, new int[] {right})[0];
  }

  /**
   * The scores in order. One axiom that cannot be scored fails the batch; see {@link #tryScore}.
   */
  public double[] score(List<String> axioms) {
    double[] scores = new double[axioms.size()];
    int done = 0;
    for (List<String> part : parts(axioms)) {
      try {
        done = copyFloats(gateway.call("score", Gateway.JSON.toJson(part)), scores, done);
      } catch (GatewayException failure) {
        throw failure;
      } catch (AxiomScoreException refusal) {
        requireScored(tryPredict(part), done); // Names the axiom's place in the whole batch.
        throw refusal;
      }
    }
    return scores;
  }

  /** The fastest way: the score of each pair {@code left[i]}, {@code right[i]}. */
  public double[] score(Kind kind, int[] left, int[] right) {
    double[] scores = new double[sameLength(left, right)];
    for (int done = 0; done < scores.length; ) {
      done = copyFloats(callByIds("score_ids", kind, left, right, done), scores, done);
    }
    return scores;
  }

  /** As {@link #score(List)}, with NaN for each axiom that cannot be scored. */
  public double[] tryScore(List<String> axioms) {
    return tryPredict(axioms).stream().mapToDouble(Prediction::score).toArray();
  }

  /** The score with its interval, its source and what the ontology's logic says. */
  public Prediction predict(String axiom) {
    return predict(List.of(axiom)).get(0);
  }

  public List<Prediction> predict(List<String> axioms) {
    return requireScored(tryPredict(axioms), 0);
  }

  public List<Prediction> predict(Kind kind, int[] left, int[] right) {
    List<Prediction> predictions = new ArrayList<>(sameLength(left, right));
    while (predictions.size() < left.length) {
      predictions.addAll(
          Prediction.unpack(callByIds("predict_ids", kind, left, right, predictions.size())));
    }
    return predictions;
  }

  /** As {@link #predict(List)}; an axiom that cannot be scored has a {@link Prediction#error}. */
  public List<Prediction> tryPredict(List<String> axioms) {
    List<Prediction> predictions = new ArrayList<>(axioms.size());
    for (List<String> part : parts(axioms)) {
      predictions.addAll(Prediction.unpack(gateway.call("predict", Gateway.JSON.toJson(part))));
    }
    return predictions;
  }

  /** The axiom's vector: its similarity to each training axiom of its type. */
  public float[] encode(Kind kind, String left, String right) {
    int[] ids = classIds(List.of(left, right));
    return encode(kind, new int[] {ids[0]}, new int[] {ids[1]})[0];
  }

  public float[][] encode(Kind kind, int[] left, int[] right) {
    float[][] vectors = new float[sameLength(left, right)][];
    for (int done = 0; done < vectors.length; ) {
      // Python answers for as many of the pairs as fit in a message.
      ByteBuffer answer = callByIds("encode_ids", kind, left, right, done);
      int end = done + answer.getInt();
      int width = answer.getInt();
      FloatBuffer values = answer.asFloatBuffer();
      for (; done < end; done++) {
        vectors[done] = new float[width];
        values.get(vectors[done]);
      }
    }
    return vectors;
  }

  /** The exact score. It needs {@link ScorerBuilder#ontology}. */
  public Assessment assess(String axiom) {
    return assess(List.of(axiom)).get(0);
  }

  public List<Assessment> assess(List<String> axioms) {
    List<Assessment> assessments = new ArrayList<>(axioms.size());
    for (List<String> part : parts(axioms)) {
      ByteBuffer answer = gateway.call("assess", Gateway.JSON.toJson(part), assessments.size());
      while (answer.hasRemaining()) {
        assessments.add(new Assessment(answer));
      }
    }
    return assessments;
  }

  /** What an ontology editor needs. It needs {@link ScorerBuilder#ontology}. */
  public Workspace workspace() {
    return new Workspace(gateway);
  }

  /** For a scorer that was started with {@link ScorerBuilder#editor}. Keep the one that you get. */
  public Editor editor() {
    return new Editor(gateway);
  }

  /** The id of the Python process, or -1 if this scorer attached to a server. */
  public long pid() {
    return gateway.pid();
  }

  /** Ends the Python process that this scorer started; a server it attached to runs on. */
  @Override
  public void close() {
    gateway.close();
  }

  private ByteBuffer callByIds(String method, Kind kind, int[] left, int[] right, int from) {
    int count = Math.min(IDS_PER_CALL, left.length - from);
    ByteBuffer pairs =
        ByteBuffer.allocate(2 * count * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    pairs.asIntBuffer().put(left, from, count).put(right, from, count);
    return gateway.call(method, kind.toString(), pairs.array());
  }

  private static int sameLength(int[] left, int[] right) {
    if (left.length != right.length) {
      throw new IllegalArgumentException(
          left.length + " left ids, but " + right.length + " right ids");
    }
    return left.length;
  }

  private static int copyFloats(ByteBuffer answer, double[] scores, int from) {
    int next = from;
    while (answer.hasRemaining()) {
      scores[next++] = answer.getFloat();
    }
    return next;
  }

  private static List<Prediction> requireScored(List<Prediction> predictions, int offset) {
    for (int row = 0; row < predictions.size(); row++) {
      if (predictions.get(row).error().isPresent()) {
        throw new AxiomScoreException(
            "axiom " + (offset + row + 1) + ": " + predictions.get(row).error().get());
      }
    }
    return predictions;
  }

  /** A batch in pieces, so that neither side holds all of its text and no call runs long. */
  private static List<List<String>> parts(List<String> texts) {
    List<List<String>> parts = new ArrayList<>();
    long characters = CHARACTERS_PER_CALL;
    for (String text : texts) {
      characters += text.length() + 1;
      if (characters > CHARACTERS_PER_CALL) {
        parts.add(new ArrayList<>());
        characters = text.length() + 1;
      }
      parts.get(parts.size() - 1).add(text);
    }
    return parts;
  }
}
