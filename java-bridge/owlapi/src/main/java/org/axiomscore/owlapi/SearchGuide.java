package org.axiomscore.owlapi;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Construct;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.vocab.OWLRDFVocabulary;

/**
 * Suggests class expressions to a search for a description of some examples. It is told the facts
 * that the search's reasoner holds, for just the terms that the search may use, and needs no model.
 *
 * <p>The collections are read only by {@link #suggest}, which may run in another thread.
 */
public final class SearchGuide {
  private static final String TYPE = OWLRDFVocabulary.RDF_TYPE.getIRI().toQuotedString();

  private interface Facts {
    void write(Writer out) throws IOException;
  }

  private final List<Facts> facts = new ArrayList<>();

  public void addMembers(OWLClass type, Collection<? extends OWLIndividual> members) {
    declare(type);
    facts.add(out -> writeMembers(out, type.getIRI().toQuotedString(), members));
  }

  public void addPairs(
      OWLObjectProperty property, Map<OWLIndividual, ? extends Collection<OWLIndividual>> pairs) {
    add(property, pairs, SearchGuide::text);
  }

  public void addValues(
      OWLDataProperty property, Map<OWLIndividual, ? extends Collection<OWLLiteral>> values) {
    add(property, values, SearchGuide::text);
  }

  /**
   * What {@link org.axiomscore.Workspace#covering} finds. Python runs for this call only, and
   * interrupting the thread ends it.
   */
  public List<OWLClassExpression> suggest(
      Collection<? extends OWLIndividual> positive,
      Collection<? extends OWLIndividual> negative,
      Set<Construct> constructs,
      int cardinality)
      throws IOException {
    Path file = Files.createTempFile("axiomscore", ".nt");
    file.toFile().deleteOnExit(); // The search may end, and the JVM with it, before this does.
    try {
      try (Writer out =
          new BufferedWriter(
              new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8))) {
        for (Facts each : facts) {
          each.write(out);
        }
        // An example may be in no fact.
        String thing = OWLRDFVocabulary.OWL_THING.getIRI().toQuotedString();
        writeMembers(out, thing, positive);
        writeMembers(out, thing, negative);
      }
      try (AxiomScorer python = AxiomScorer.builder().ontology(file).start()) {
        return python
            .workspace()
            .covering(iris(positive), iris(negative), constructs, cardinality)
            .stream()
            .map(text -> FunctionalSyntax.parse("SubClassOf(" + text + " owl:Thing)"))
            .map(axiom -> ((OWLSubClassOfAxiom) axiom).getSubClass())
            .collect(Collectors.toList());
      }
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private <T> void add(
      OWLEntity property,
      Map<OWLIndividual, ? extends Collection<T>> pairs,
      Function<T, String> text) {
    declare(property);
    String predicate = property.getIRI().toQuotedString();
    facts.add(
        out -> {
          for (var pair : pairs.entrySet()) {
            for (T value : pair.getValue()) {
              write(out, text(pair.getKey()), predicate, text.apply(value));
            }
          }
        });
  }

  private void declare(OWLEntity term) {
    String kind = term.getEntityType().getIRI().toQuotedString();
    facts.add(out -> write(out, term.getIRI().toQuotedString(), TYPE, kind));
  }

  private static void writeMembers(
      Writer out, String type, Collection<? extends OWLIndividual> members) throws IOException {
    for (OWLIndividual member : members) {
      write(out, text(member), TYPE, type);
    }
  }

  private static void write(Writer out, String subject, String predicate, String object)
      throws IOException {
    out.append(subject).append(' ').append(predicate).append(' ').append(object).append(" .\n");
  }

  private static String text(OWLIndividual individual) {
    return individual.isNamed() ? "<" + individual.toStringID() + ">" : individual.toStringID();
  }

  private static String text(OWLLiteral value) {
    String escaped =
        value
            .getLiteral()
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r");
    String suffix =
        value.hasLang()
            ? "@" + value.getLang()
            : value.isRDFPlainLiteral() ? "" : "^^" + value.getDatatype().getIRI().toQuotedString();
    return '"' + escaped + '"' + suffix;
  }

  private static List<String> iris(Collection<? extends OWLIndividual> individuals) {
    return individuals.stream()
        .filter(OWLIndividual::isNamed)
        .map(OWLIndividual::toStringID)
        .collect(Collectors.toList());
  }
}
