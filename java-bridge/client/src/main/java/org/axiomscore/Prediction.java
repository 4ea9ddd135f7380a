package org.axiomscore;

import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A model's answer for one axiom. A number that is absent is NaN. */
public final class Prediction {
  private static final int ROW_BYTES = 3 * Float.BYTES + 2;
  private static final Logic[] LOGICS = Logic.values();
  private static final Source[] SOURCES = Source.values();

  private final double score;
  private final double low;
  private final double high;
  private final Logic logic;
  private final Source source;
  private final String error;

  private Prediction(ByteBuffer row, String error) {
    score = row.getFloat();
    low = row.getFloat();
    high = row.getFloat();
    logic = LOGICS[row.get()];
    source = SOURCES[row.get()];
    this.error = error;
  }

  /** Reads a count, that many rows, and a JSON object with the errors by row, if any. */
  static List<Prediction> unpack(ByteBuffer answer) {
    int count = answer.getInt();
    ByteBuffer rest = answer.duplicate().position(answer.position() + count * ROW_BYTES);
    String[] errors = new String[count];
    if (rest.hasRemaining()) {
      Gateway.parse(rest, JsonObject.class)
          .asMap()
          .forEach((row, error) -> errors[Integer.parseInt(row)] = error.getAsString());
    }
    List<Prediction> predictions = new ArrayList<>(count);
    for (String error : errors) {
      predictions.add(new Prediction(answer, error));
    }
    return predictions;
  }

  public double score() {
    return score;
  }

  /** The lower end of the 90% interval. */
  public double low() {
    return low;
  }

  /** The upper end of the 90% interval. */
  public double high() {
    return high;
  }

  public Logic logic() {
    return logic;
  }

  public Source source() {
    return source;
  }

  /** Why the axiom could not be scored. */
  public Optional<String> error() {
    return Optional.ofNullable(error);
  }

  @Override
  public String toString() {
    return error().orElse(score + " [" + low + ", " + high + "] " + source + ", " + logic);
  }
}
