// SPDX-License-Identifier: GPL-3.0-or-later

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.axiomscore.dllearner.GuidedHeuristic;
import org.axiomscore.dllearner.GuidedOperator;
import org.axiomscore.dllearner.ScoreModel;
import org.dllearner.algorithms.celoe.CELOE;
import org.dllearner.core.ComponentInitException;
import org.dllearner.kb.OWLFile;
import org.dllearner.learningproblems.ClassLearningProblem;
import org.dllearner.reasoning.ClosedWorldReasoner;
import org.dllearner.reasoning.OWLAPIReasoner;
import org.dllearner.reasoning.ReasonerImplementation;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLIndividual;

/**
 * CELOE with and without guidance. Arguments: an ontology, a base reasoner and a new model file.
 *
 * <p>Prints the seconds to train and to start the model, then a line for each problem: its class,
 * the noise, and the accuracy, calls and seconds of the plain and of the guided search.
 */
public final class Benchmark {
  private static final int PROBLEMS = 3;
  private static final int MIN_EXAMPLES = 20;
  private static final int MAX_CALLS = 1500;
  private static final int MAX_SECONDS = 60;

  private final ClosedWorldReasoner reasoner;
  private final ScoreModel model = new ScoreModel();

  private Benchmark(String ontology, String base, String modelFile) throws ComponentInitException {
    OWLFile source = new OWLFile(ontology);
    source.init();
    OWLAPIReasoner owl = new OWLAPIReasoner(source);
    owl.setReasonerImplementation(ReasonerImplementation.valueOf(base));
    owl.init();
    reasoner = new ClosedWorldReasoner(owl);
    reasoner.init();
    model.setReasoner(reasoner);
    model.setFileName(modelFile);
  }

  public static void main(String[] args) throws ComponentInitException {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream())); // DL-Learner's progress bars
    Logger.getLogger("org.dllearner").setLevel(Level.ERROR);
    new Benchmark(args[0], args[1], args[2]).run(out);
  }

  private void run(PrintStream out) throws ComponentInitException {
    try (model) {
      out.printf(Locale.ROOT, "%f\t%f%n", secondsToInit(), secondsToInit());
      List<OWLClass> classes = shuffledClasses();
      compare(classes.get(PROBLEMS), 0); // Warms up the JVM and Python.
      for (int noise : new int[] {0, 5}) {
        for (OWLClass target : classes.subList(0, PROBLEMS)) {
          out.println(target.getIRI().getShortForm() + "\t" + noise + compare(target, noise));
        }
      }
    }
  }

  private double secondsToInit() throws ComponentInitException {
    long start = System.nanoTime();
    model.init();
    return (System.nanoTime() - start) / 1e9;
  }

  private List<OWLClass> shuffledClasses() {
    List<OWLClass> classes = new ArrayList<>();
    for (OWLClass type : new TreeSet<>(reasoner.getClasses())) {
      Set<OWLIndividual> examples = new HashSet<>(reasoner.getIndividuals());
      reasoner.getSuperClasses(type).forEach(up -> examples.retainAll(reasoner.getIndividuals(up)));
      int positives = reasoner.getIndividuals(type).size();
      if (!type.isBuiltIn() && Math.min(positives, examples.size() - positives) >= MIN_EXAMPLES) {
        classes.add(type);
      }
    }
    Collections.shuffle(classes, new Random(0));
    return classes;
  }

  private String compare(OWLClass target, int noise) throws ComponentInitException {
    Search plain = new Search(target, noise, 1);
    plain.run();
    Search guided = new Search(target, noise, plain.best);
    guided.guide(noise);
    guided.run();
    return plain.result() + guided.result();
  }

  /** Notes when the best accuracy was first reached, and stops at the goal. */
  private final class Search extends ClassLearningProblem {
    private final CELOE celoe;
    private final double goal;
    private long start;
    private int calls;
    private double best;
    private int callsToBest;
    private double secondsToBest;

    Search(OWLClass target, int noise, double goal) throws ComponentInitException {
      super(Benchmark.this.reasoner);
      this.goal = goal;
      setClassToDescribe(target);
      setCheckConsistency(false);
      init();
      celoe = new CELOE(this, getReasoner());
      celoe.setIgnoredConcepts(new TreeSet<>(Set.of(target)));
      celoe.setNoisePercentage(noise);
      celoe.setMaxClassExpressionTests(MAX_CALLS);
      celoe.setMaxExecutionTimeInSeconds(MAX_SECONDS);
    }

    void guide(int noise) throws ComponentInitException {
      GuidedOperator operator = new GuidedOperator();
      operator.setReasoner(getReasoner());
      operator.setModel(model);
      operator.setLearningProblem(this);
      operator.setNoisePercentage(noise);
      GuidedHeuristic heuristic = new GuidedHeuristic();
      heuristic.setOperator(operator);
      heuristic.init();
      celoe.setOperator(operator);
      celoe.setHeuristic(heuristic);
    }

    void run() throws ComponentInitException {
      celoe.init();
      System.gc();
      start = System.nanoTime();
      celoe.start();
    }

    @Override
    public double getAccuracyOrTooWeak(OWLClassExpression description, double noise) {
      double accuracy = super.getAccuracyOrTooWeak(description, noise);
      calls++;
      if (accuracy > best) {
        best = accuracy;
        callsToBest = calls;
        secondsToBest = (System.nanoTime() - start) / 1e9;
      }
      if (best >= goal) {
        celoe.stop();
      }
      return accuracy;
    }

    String result() {
      return String.format(Locale.ROOT, "\t%f\t%d\t%f", best, callsToBest, secondsToBest);
    }
  }
}
