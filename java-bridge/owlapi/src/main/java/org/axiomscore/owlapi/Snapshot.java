package org.axiomscore.owlapi;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;

/** Hands an ontology in memory to Python. */
public final class Snapshot {
  private Snapshot() {}

  /**
   * Writes the ontology and its imports as one file in functional syntax, which needs nothing else.
   * The annotations of axioms, which play no part in scoring, are left out.
   */
  public static void write(OWLOntology ontology, Path file) throws IOException {
    OWLDataFactory factory = ontology.getOWLOntologyManager().getOWLDataFactory();
    FunctionalSyntax syntax = new FunctionalSyntax();
    // Unlike Files.newBufferedWriter, this survives a label with half a surrogate pair.
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8))) {
      out.write("Ontology(");
      if (!ontology.isAnonymous()) {
        out.write(ontology.getOntologyID().getOntologyIRI().get().toQuotedString());
      }
      out.write('\n');
      for (OWLOntology part : ontology.getImportsClosure()) {
        for (OWLEntity entity : part.getSignature()) {
          if (!entity.isBuiltIn()) {
            out.append(syntax.of(factory.getOWLDeclarationAxiom(entity))).append('\n');
          }
        }
        for (OWLAxiom axiom : part.getAxioms()) {
          if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
          }
          if (!axiom.isOfType(AxiomType.DECLARATION)) {
            out.append(syntax.of(axiom)).append('\n');
          }
        }
      }
      out.write(")\n");
    }
  }
}
