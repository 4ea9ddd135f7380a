package org.axiomscore.owlapi;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.axiomscore.Prediction;
import org.semanticweb.owlapi.model.OWLAxiom;

/** Puts another learner's suggestions in the order of their predicted scores. */
public final class Ranking {
  private Ranking() {}

  /**
   * The suggestions, best first, scored in one batch. Equal scores keep their order, and a
   * suggestion without a score keeps its place.
   */
  public static <T> List<Entry<T>> of(
      OwlScorer scorer, List<T> suggestions, Function<? super T, ? extends OWLAxiom> axiom) {
    List<Prediction> predictions =
        scorer.tryPredict(suggestions.stream().map(axiom).collect(Collectors.<OWLAxiom>toList()));
    List<Entry<T>> entries =
        IntStream.range(0, suggestions.size())
            .mapToObj(i -> new Entry<>(suggestions.get(i), predictions.get(i)))
            .collect(Collectors.toList());
    Iterator<Entry<T>> best =
        entries.stream()
            .filter(Entry::isScored)
            .sorted(Comparator.comparingDouble(entry -> -entry.prediction.score()))
            .iterator();
    return entries.stream()
        .map(entry -> entry.isScored() ? best.next() : entry)
        .collect(Collectors.toList());
  }

  /** A suggestion as its learner made it, beside the model's answer. */
  public static final class Entry<T> {
    private final T suggestion;
    private final Prediction prediction;

    private Entry(T suggestion, Prediction prediction) {
      this.suggestion = suggestion;
      this.prediction = prediction;
    }

    public T suggestion() {
      return suggestion;
    }

    public Prediction prediction() {
      return prediction;
    }

    public boolean isScored() {
      return !Double.isNaN(prediction.score());
    }
  }
}
