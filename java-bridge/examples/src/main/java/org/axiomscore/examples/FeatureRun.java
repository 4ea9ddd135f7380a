package org.axiomscore.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.axiomscore.AxiomScorer;
import org.axiomscore.LearningProblem;
import org.axiomscore.ScorerBuilder;

/** Runs one feature on the files in the current folder, for scripts/benchmarks/everything.py. */
public final class FeatureRun {
  private static final String CLASS = "http://example.org/C2";

  private FeatureRun() {}

  public static void main(String[] args) throws IOException {
    List<String> axioms = Files.readAllLines(Path.of("c.txt"));
    ScorerBuilder builder = AxiomScorer.builder().timeout(Duration.ofMinutes(10));
    if (!args[0].equals("score")) {
      builder.ontology(Path.of("o.nt")).data("d.nt");
    }
    switch (args[0]) {
      case "train on data":
        run(builder.model(Path.of("d.axs")).train(), AxiomScorer::kinds);
        break;
      case "score":
        run(builder.model(Path.of("m.axs")), scorer -> scorer.predict(axioms));
        break;
      case "assess":
        run(builder, scorer -> scorer.assess(axioms));
        break;
      case "suggest and audit":
        run(builder, scorer -> scorer.workspace().findings());
        break;
      case "place":
        run(builder, scorer -> scorer.workspace().place("w1x", "", 5));
        break;
      case "learn":
        run(builder, scorer -> scorer.workspace().learn(LearningProblem.ofClass(CLASS)));
        break;
      default:
        throw new IllegalArgumentException("unknown feature " + args[0]);
    }
  }

  private static void run(ScorerBuilder builder, Function<AxiomScorer, ?> feature) {
    try (AxiomScorer scorer = builder.start()) {
      feature.apply(scorer);
    }
  }
}
