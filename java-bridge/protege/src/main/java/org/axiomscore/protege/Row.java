package org.axiomscore.protege;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.axiomscore.Candidate;
import org.axiomscore.Findings;
import org.axiomscore.owlapi.FunctionalSyntax;
import org.semanticweb.owlapi.model.OWLAxiom;

/** A line of a table: Python's answer, with its axioms parsed. Make it off the Swing thread. */
final class Row {
  final Candidate candidate;
  final OWLAxiom axiom;
  final List<OWLAxiom> causes;

  /** With {@link #add}, what accepting it does: a suggestion's axiom, or the mending of a fault. */
  final List<OWLAxiom> remove;

  final List<OWLAxiom> add;

  Row(Candidate candidate) {
    this(candidate, FunctionalSyntax.parse(candidate.axiom()));
  }

  Row(Candidate candidate, OWLAxiom axiom) {
    this.candidate = candidate;
    this.axiom = axiom;
    causes = parsed(candidate.causes());
    remove = candidate.isFault() ? parsed(candidate.remove()) : List.of();
    add = candidate.isFault() ? parsed(candidate.add()) : List.of(axiom);
  }

  static List<Row> all(Findings findings) {
    return findings.candidates().stream().map(Row::new).collect(Collectors.toList());
  }

  String status() {
    String standing = candidate.standing();
    if (candidate.isFault()) {
      return candidate.level() + ": " + standing;
    }
    return Map.of(
            "open",
            "safe to add",
            "contradicted",
            "unsafe",
            "question",
            "possible",
            "unchecked",
            "not checked")
        .getOrDefault(standing, standing);
  }

  String reason() {
    return Stream.concat(objections(true), Stream.of(candidate.reason()))
        .map(text -> text.replaceFirst("^(Question|Not checked|Unsafe): ", ""))
        .collect(Collectors.joining("; "));
  }

  /** The lines of evidence beside the reason. */
  Stream<String> details() {
    return Stream.concat(Stream.of(score()).filter(line -> !line.isEmpty()), objections(false));
  }

  private Stream<String> objections(boolean wanted) {
    return candidate.details().stream()
        .filter(line -> line.matches("(?s)(Unsafe|Not checked): .*") == wanted);
  }

  /** With where it comes from. */
  private String score() {
    if (Double.isNaN(candidate.score())) {
      return "";
    }
    String interval =
        Double.isNaN(candidate.low())
            ? ""
            : String.format(
                Locale.ROOT, "; 90%% interval %.2f to %.2f", candidate.low(), candidate.high());
    return String.format(
        Locale.ROOT, "Score %.3f (%s%s)", candidate.score(), candidate.source(), interval);
  }

  String confidence() {
    return Double.isNaN(candidate.confidence())
        ? ""
        : String.format(Locale.ROOT, "%.2f", candidate.confidence());
  }

  private static List<OWLAxiom> parsed(List<String> axioms) {
    return axioms.stream().map(FunctionalSyntax::parse).collect(Collectors.toList());
  }
}
