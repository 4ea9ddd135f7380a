package org.axiomscore.reasoner;

import java.util.Set;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** What a reasoner found. IRIs travel as lines of text, since one string is quick to hand over. */
public final class Classification {
  public final boolean consistent;

  /** One class on each line. */
  public final String unsatisfiable;

  /** "child parent" on each line: the direct parents, and the equivalents both ways. */
  public final String parents;

  Classification(OWLReasoner reasoner) {
    StringBuilder empty = new StringBuilder();
    StringBuilder edges = new StringBuilder();
    consistent = reasoner.isConsistent();
    if (consistent) {
      reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
      Set<OWLClass> bottom = reasoner.getUnsatisfiableClasses().getEntities();
      for (OWLClass child : reasoner.getRootOntology().getClassesInSignature()) {
        if (bottom.contains(child)) {
          empty.append(child.getIRI()).append('\n');
        } else {
          link(edges, child, reasoner.getSuperClasses(child, true).getFlattened());
          link(edges, child, reasoner.getEquivalentClasses(child).getEntitiesMinus(child));
        }
      }
    }
    unsatisfiable = empty.toString();
    parents = edges.toString();
  }

  private static void link(StringBuilder edges, OWLClass child, Set<OWLClass> parents) {
    for (OWLClass parent : parents) {
      edges.append(child.getIRI()).append(' ').append(parent.getIRI()).append('\n');
    }
  }
}
