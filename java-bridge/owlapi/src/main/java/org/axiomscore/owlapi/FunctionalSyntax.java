package org.axiomscore.owlapi;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.functional.parser.OWLFunctionalSyntaxOWLParser;
import org.semanticweb.owlapi.functional.renderer.FunctionalSyntaxObjectRenderer;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;
import org.semanticweb.owlapi.util.DefaultPrefixManager;

/**
 * Writes axioms as Python reads them: functional syntax, full IRIs, no annotations. An axiom's own
 * {@code toString} will not do: it is not quite that syntax, and any program may replace it.
 *
 * <p>Not thread-safe.
 */
public final class FunctionalSyntax {
  public static final OWLDataFactory OWL = OWLManager.getOWLDataFactory();

  private static final OWLOntology EMPTY = emptyOntology();
  private static final OWLOntology SCRATCH = emptyOntology();
  private static final OWLOntologyLoaderConfiguration SETTINGS =
      new OWLOntologyLoaderConfiguration();

  private final StringWriter text = new StringWriter();
  private final FunctionalSyntaxObjectRenderer renderer =
      new FunctionalSyntaxObjectRenderer(EMPTY, text);

  public FunctionalSyntax() {
    DefaultPrefixManager none = new DefaultPrefixManager();
    none.clear();
    renderer.setPrefixManager(none);
  }

  /** Empty for an axiom that has collapsed to one operand, such as EquivalentClasses(A A). */
  public String of(OWLAxiom axiom) {
    text.getBuffer().setLength(0);
    axiom.getAxiomWithoutAnnotations().accept(renderer);
    return text.toString();
  }

  /** Reads one axiom of any type, as Python writes it. */
  public static synchronized OWLAxiom parse(String axiom) {
    try {
      new OWLFunctionalSyntaxOWLParser()
          .parse(new StringDocumentSource("Ontology(" + axiom + ")"), SCRATCH, SETTINGS);
      return SCRATCH.getAxioms().iterator().next();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    } finally {
      SCRATCH.getOWLOntologyManager().removeAxioms(SCRATCH, SCRATCH.getAxioms());
    }
  }

  private static OWLOntology emptyOntology() {
    try {
      return OWLManager.createOWLOntologyManager().createOntology();
    } catch (OWLOntologyCreationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
