package org.axiomscore.protege;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.protege.editor.owl.model.OWLModelManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Finds the terms in a text, so that each can be a link and be named as Protégé names it. */
final class Terms {
  private final OWLModelManager manager;
  private final Map<String, OWLEntity> byName = new HashMap<>();

  private Terms(OWLModelManager manager) {
    this.manager = manager;
  }

  /** For an axiom as Protégé renders it. */
  static Terms of(OWLModelManager manager, OWLObject axiom) {
    Terms terms = new Terms(manager);
    axiom.getSignature().forEach(term -> terms.byName.put(manager.getRendering(term), term));
    return terms;
  }

  /** For what Python has written about a row. */
  static Terms of(OWLModelManager manager, Row row) {
    Terms terms = new Terms(manager);
    // Python may not know a new class's label yet.
    row.axiom
        .getSignature()
        .forEach(
            term -> terms.byName.put(manager.getRendering(term).replaceAll("^'|'$", ""), term));
    row.candidate
        .labels()
        .forEach(
            (iri, label) -> {
              for (OWLEntity term :
                  manager
                      .getActiveOntology()
                      .getEntitiesInSignature(IRI.create(iri), Imports.INCLUDED)) {
                terms.byName.put(label, term);
                terms.byName.put("'" + label + "'", term);
              }
            });
    return terms;
  }

  /** Gives each piece of the text in turn, with its term or null. */
  void split(String text, BiConsumer<String, OWLEntity> piece) {
    String names =
        byName.keySet().stream()
            // A label such as "a" or "12" would be found in any sentence.
            .filter(name -> !name.matches("[a-z]{0,2}|[\\d.,]+"))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    Matcher found = Pattern.compile("(?U)(?<!\\w)(?:" + names + ")(?!\\w)").matcher(text);
    int at = 0;
    while (!names.isEmpty() && found.find()) {
      OWLEntity term = byName.get(found.group());
      piece.accept(text.substring(at, found.start()), null);
      piece.accept(manager.getRendering(term), term);
      at = found.end();
    }
    piece.accept(text.substring(at), null);
  }

  String renamed(String text) {
    StringBuilder whole = new StringBuilder();
    split(text, (piece, term) -> whole.append(piece));
    return whole.toString();
  }
}
