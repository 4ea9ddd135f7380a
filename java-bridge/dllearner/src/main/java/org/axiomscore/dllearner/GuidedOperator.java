// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.axiomscore.Construct;
import org.axiomscore.Installation;
import org.axiomscore.owlapi.SearchGuide;
import org.dllearner.core.AbstractReasonerComponent;
import org.dllearner.core.ComponentAnn;
import org.dllearner.core.ComponentInitException;
import org.dllearner.core.LearningProblem;
import org.dllearner.core.owl.ClassHierarchy;
import org.dllearner.learningproblems.ClassLearningProblem;
import org.dllearner.learningproblems.PosNegLP;
import org.dllearner.learningproblems.PosOnlyLP;
import org.dllearner.refinementoperators.RhoDRDown;
import org.dllearner.utilities.owl.OWLClassExpressionUtils;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.vocab.OWL2Datatype;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import uk.ac.manchester.cs.owl.owlapi.OWLDataFactoryImpl;

/** The usual operator of CELOE and OCEL, with axiomscore's descriptions as extra refinements. */
@ComponentAnn(name = "axiomscore operator", shortName = "axiomscore_rho", version = 0.1)
public final class GuidedOperator extends RhoDRDown implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GuidedOperator.class);
  private static final OWLDataFactory OWL = new OWLDataFactoryImpl();

  /** A search that ends sooner has no use for Python, which would only take its processor. */
  private static final long HEAD_START_NANOS = 200_000_000;

  private LearningProblem learningProblem;
  private boolean waitForSuggestions;
  private boolean useInverse;
  private boolean hasAlgorithm;
  private Search search;

  /** A class, or lists of examples. */
  @Autowired
  public void setLearningProblem(LearningProblem learningProblem) {
    this.learningProblem = learningProblem;
  }

  /** Makes CELOE wait for them at its start, as OCEL does, so that each run goes the same way. */
  public void setWaitForSuggestions(boolean waitForSuggestions) {
    this.waitForSuggestions = waitForSuggestions;
  }

  @Override
  public void setUseInverse(boolean useInverse) {
    super.setUseInverse(useInverse);
    this.useInverse = useInverse;
  }

  /** An algorithm calls this when it is set up. What it refines before that is not its search. */
  @Override
  public void setClassHierarchy(ClassHierarchy hierarchy) {
    super.setClassHierarchy(hierarchy);
    hasAlgorithm = true;
    close();
  }

  @Override
  public void init() throws ComponentInitException {
    Options.required(getReasoner(), this, "reasoner");
    if (!(learningProblem instanceof PosNegLP || learningProblem instanceof PosOnlyLP)) {
      Options.required(
          learningProblem instanceof ClassLearningProblem ? learningProblem : null,
          this,
          "learningProblem that is a class or has lists of examples");
    }
    Options.required(
        Installation.find().orElse(null),
        this,
        "command axiomscore, on the PATH or in AXIOMSCORE_COMMAND");
    super.init();
  }

  /** CELOE's call. It tests a refinement on all examples, so a suggestion may join any node. */
  @Override
  public Set<OWLClassExpression> refine(OWLClassExpression description, int maxLength) {
    Set<OWLClassExpression> refinements = super.refine(description, maxLength);
    if (!hasAlgorithm) {
      return refinements;
    }
    if (begins(description, maxLength, false) && waitForSuggestions) {
      search.ask().run();
    }
    return new Expansion(refinements, search, maxLength);
  }

  /** OCEL's call. It tests a refinement on its parent's members, so only the root will do. */
  @Override
  public Set<OWLClassExpression> refine(
      OWLClassExpression description, int maxLength, List<OWLClassExpression> known) {
    Set<OWLClassExpression> refinements = super.refine(description, maxLength, known);
    if (hasAlgorithm && begins(description, maxLength, true)) {
      search.ask().run();
      refinements.addAll(search.suggestions);
    }
    return refinements;
  }

  /** The step for each part. It would end the run at a bound that is not one of its own splits. */
  @Override
  public Set<OWLClassExpression> refine(
      OWLClassExpression part,
      int maxLength,
      List<OWLClassExpression> known,
      OWLClassExpression domain) {
    try {
      return super.refine(part, maxLength, known, domain);
    } catch (Error failure) {
      if ("split error".equals(failure.getMessage())) {
        return new TreeSet<>();
      }
      throw failure;
    }
  }

  /** Ends Python, if it is still at work for a search. */
  @Override
  public void close() {
    if (search != null && search.worker != null) {
      search.worker.interrupt();
    }
    search = null;
  }

  /** An operator is not told of a new search, but within one the root's limit only grows. */
  private boolean begins(OWLClassExpression description, int maxLength, boolean isOcel) {
    boolean begins =
        search == null
            || search.isOcel != isOcel
            || search.root.equals(description) && maxLength <= search.rootLength;
    if (begins) {
      close();
      search = new Search(description, isOcel);
    }
    if (search.root.equals(description)) {
      search.rootLength = maxLength;
    }
    return begins;
  }

  private Set<Construct> constructs() {
    Set<Construct> constructs = EnumSet.allOf(Construct.class);
    constructs.removeIf(
        Map.of(
                Construct.NOT, !isUseNegation(),
                Construct.SOME, !isUseExistsConstructor(),
                Construct.ONLY, !isUseAllConstructor(),
                Construct.INVERSE, !useInverse,
                Construct.VALUE, !isUseHasValueConstructor(),
                Construct.DATA_VALUE, !isUseDataHasValueConstructor())
            ::get);
    return constructs;
  }

  /** The algorithm has taken the terms that it ignores out of these hierarchies. */
  private SearchGuide facts(OWLClass target) {
    AbstractReasonerComponent reasoner = getReasoner();
    SearchGuide guide = new SearchGuide();
    for (OWLClass type : reasoner.getClasses()) {
      if (!type.getIRI().isReservedVocabulary()
          && !type.equals(target)
          && getSubHierarchy().contains(type)) {
        guide.addMembers(type, reasoner.getIndividuals(type));
      }
    }
    for (var property : reasoner.getObjectProperties()) {
      if (!property.isBuiltIn() && getObjectPropertyHierarchy().contains(property)) {
        guide.addPairs(property, reasoner.getPropertyMembers(property));
      }
    }
    for (OWLDataProperty property : reasoner.getDatatypeProperties()) {
      if (!property.isBuiltIn() && getDataPropertyHierarchy().contains(property)) {
        guide.addValues(property, values(property));
      }
    }
    return guide;
  }

  /** The reasoner fails on a bound whose kind of number is not that of the property's range. */
  private Map<OWLIndividual, List<OWLLiteral>> values(OWLDataProperty property) {
    AbstractReasonerComponent reasoner = getReasoner();
    boolean isInteger = reasoner.getIntDatatypeProperties().contains(property);
    boolean isNumber = isInteger || reasoner.getDoubleDatatypeProperties().contains(property);
    boolean isUsed =
        isNumber
            ? isUseNumericDatatypes()
            : reasoner.getBooleanDatatypeProperties().contains(property)
                ? isUseBooleanDatatypes()
                : isUseDataHasValueConstructor()
                    && reasoner.getStringDatatypeProperties().contains(property);
    if (!isUsed) {
      return Map.of();
    }
    OWL2Datatype kind = isInteger ? OWL2Datatype.XSD_INTEGER : OWL2Datatype.XSD_DOUBLE;
    return reasoner.getDatatypeMembers(property).entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                entry ->
                    entry.getValue().stream()
                        .map(x -> isNumber ? OWL.getOWLLiteral(x.getLiteral(), kind) : x)
                        .collect(Collectors.toList())));
  }

  /** One run of an algorithm. In cross-validation, each has other examples. */
  private final class Search {
    private final OWLClassExpression root;
    private final boolean isOcel;
    private final long start = System.nanoTime();
    private final Queue<OWLClassExpression> suggestions = new ConcurrentLinkedQueue<>();
    private int rootLength;
    private boolean isAsked;
    private Thread worker;

    Search(OWLClassExpression root, boolean isOcel) {
      this.root = root;
      this.isOcel = isOcel;
    }

    /** A suggestion that CELOE will not skip as too short for this expansion, or null. */
    synchronized OWLClassExpression poll(int minLength) {
      if (!isAsked && System.nanoTime() - start > HEAD_START_NANOS) {
        if (Runtime.getRuntime().availableProcessors() <= 2) {
          ask().run(); // The JVM's compiler and collector keep a second processor busy.
        } else {
          worker = new Thread(ask(), "axiomscore-guide");
          worker.setDaemon(true);
          worker.start();
        }
      }
      for (OWLClassExpression suggestion : suggestions) {
        if (OWLClassExpressionUtils.getLength(suggestion) >= minLength) {
          suggestions.remove(suggestion);
          return suggestion;
        }
      }
      return null;
    }

    /** Reads the reasoner now, as it is not thread-safe, and returns the rest of the work. */
    Runnable ask() {
      isAsked = true;
      AbstractReasonerComponent reasoner = getReasoner();
      Set<OWLIndividual> positive = new TreeSet<>();
      Set<OWLIndividual> negative = new TreeSet<>();
      OWLClass target = null;
      if (learningProblem instanceof PosNegLP) {
        positive.addAll(((PosNegLP) learningProblem).getPositiveExamples());
        negative.addAll(((PosNegLP) learningProblem).getNegativeExamples());
      } else if (learningProblem instanceof PosOnlyLP) {
        positive.addAll(((PosOnlyLP) learningProblem).getPositiveExamples());
        negative.addAll(reasoner.getIndividuals());
      } else {
        target = ((ClassLearningProblem) learningProblem).getClassToDescribe();
        positive.addAll(reasoner.getIndividuals(target));
        negative.addAll(reasoner.getIndividuals());
        reasoner
            .getSuperClasses(target)
            .forEach(up -> negative.retainAll(reasoner.getIndividuals(up)));
      }
      SearchGuide guide = facts(target);
      int cardinality = isUseCardinalityRestrictions() ? getCardinalityLimit() : 0;
      return () -> {
        try {
          List<OWLClassExpression> found =
              new ArrayList<>(guide.suggest(positive, negative, constructs(), cardinality));
          found.replaceAll(this::belowRoot);
          LOG.info("Descriptions suggested by axiomscore: {}", found.size());
          suggestions.addAll(found);
        } catch (CancellationException closed) {
          // The search is over.
        } catch (IOException | RuntimeException failure) {
          if (!Thread.currentThread().isInterrupted()) {
            LOG.warn(
                "The search goes on without axiomscore, which failed: {}", failure.getMessage());
          }
        }
      };
    }

    private OWLClassExpression belowRoot(OWLClassExpression suggestion) {
      Set<OWLClassExpression> parts = new HashSet<>(suggestion.asConjunctSet());
      parts.addAll(root.asConjunctSet());
      parts.remove(OWL.getOWLThing());
      return parts.size() > 1
          ? OWL.getOWLObjectIntersectionOf(parts)
          : parts.stream().findAny().orElse(root);
    }
  }

  /** Hands out suggestions as soon as they arrive: one expansion can keep CELOE for seconds. */
  @SuppressWarnings("serial")
  private static final class Expansion extends TreeSet<OWLClassExpression> {
    private final Search search;
    private final int minLength;

    Expansion(Collection<OWLClassExpression> refinements, Search search, int minLength) {
      super(refinements);
      this.search = search;
      this.minLength = minLength;
    }

    @Override
    public OWLClassExpression pollFirst() {
      OWLClassExpression suggestion = search.poll(minLength);
      return suggestion != null ? suggestion : super.pollFirst();
    }
  }
}
