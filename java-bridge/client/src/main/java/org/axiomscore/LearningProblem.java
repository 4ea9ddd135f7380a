package org.axiomscore;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.Collection;

/**
 * What {@link Workspace#learn} is to describe, and its options. Each option gives a new problem.
 */
public final class LearningProblem {
  private final JsonObject options;

  private LearningProblem(JsonObject options) {
    this.options = options;
  }

  /** These individuals, against all others unless {@link #against} names some. */
  public static LearningProblem of(Collection<String> positive) {
    return new LearningProblem(new JsonObject()).with("positive", positive);
  }

  /** A definition for this class. */
  public static LearningProblem ofClass(String iri) {
    return new LearningProblem(new JsonObject()).with("cls", iri);
  }

  public LearningProblem against(Collection<String> negative) {
    return with("negative", negative);
  }

  public LearningProblem top(int count) {
    return with("top", count);
  }

  public LearningProblem folds(int count) {
    return with("folds", count);
  }

  public LearningProblem maxLength(int symbols) {
    return with("max_length", symbols);
  }

  public LearningProblem ignoring(Collection<String> terms) {
    return with("ignore", terms);
  }

  public LearningProblem timeLimit(Duration limit) {
    return with("time_limit", limit.toMillis() / 1000.0);
  }

  String json() {
    return options.toString();
  }

  private LearningProblem with(String name, Object value) {
    JsonObject more = options.deepCopy();
    more.add(name, Gateway.JSON.toJsonTree(value));
    return new LearningProblem(more);
  }
}
