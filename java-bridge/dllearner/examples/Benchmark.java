// SPDX-License-Identifier: GPL-3.0-or-later

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.dllearner.accuracymethods.AccMethodTwoValued;
import org.dllearner.algorithms.celoe.CELOE;
import org.dllearner.configuration.spring.DefaultApplicationContextBuilder;
import org.dllearner.confparser.ConfParserConfiguration;
import org.dllearner.core.AbstractCELA;
import org.dllearner.learningproblems.ClassLearningProblem;
import org.dllearner.learningproblems.PosNegLP;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.FileSystemResource;

/**
 * Runs the algorithm of each .conf file. Arguments: a limit in seconds, and the files.
 *
 * <p>Prints a line for each: the file, and then either why it failed, or the seconds of the search,
 * the accuracy of its best description and, for CELOE, the seconds and the score of each gain.
 */
public final class Benchmark {
  private final StringBuilder gains = new StringBuilder();
  private long start;
  private double best;

  public static void main(String[] args) {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream())); // DL-Learner's progress bars
    Logger.getLogger("org.dllearner").setLevel(Level.ERROR);
    Logger.getLogger("org.axiomscore").addAppender(new ConsoleAppender(new SimpleLayout(), "System.err"));
    Logger.getLogger("org.axiomscore").setLevel(Level.WARN);
    for (String conf : List.of(args).subList(1, args.length)) {
      try {
        out.println(conf + "\t" + new Benchmark().run(conf, Integer.parseInt(args[0])));
      } catch (IOException | RuntimeException | Error failure) {
        out.println(conf + "\t" + ExceptionUtils.getRootCauseMessage(failure).replaceAll("\\s+", " "));
      }
    }
  }

  private String run(String conf, int limit) throws IOException {
    var configuration = new ConfParserConfiguration(new FileSystemResource(conf));
    Timer timer = new Timer(true);
    try (var context =
        (ConfigurableApplicationContext)
            new DefaultApplicationContextBuilder().buildApplicationContext(configuration, List.of())) {
      AbstractCELA algorithm = context.getBean(AbstractCELA.class);
      algorithm.setMaxExecutionTimeInSeconds(limit);
      if (algorithm instanceof CELOE) {
        watch((CELOE) algorithm);
      }
      System.gc();
      // OCEL looks at its own limit only between expansions.
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              algorithm.stop();
            }
          },
          1000L * limit);
      start = System.nanoTime();
      algorithm.start();
      return seconds() + "\t" + accuracy(algorithm) + gains;
    } finally {
      timer.cancel();
    }
  }

  private void watch(CELOE celoe) {
    celoe.setStopOnFirstDefinition(true);
    if (celoe.getLearningProblem() instanceof PosNegLP) {
      PosNegLP problem = (PosNegLP) celoe.getLearningProblem();
      problem.setAccuracyMethod(watched(problem.getAccuracyMethod()));
    } else {
      ClassLearningProblem problem = (ClassLearningProblem) celoe.getLearningProblem();
      problem.setAccuracyMethod(watched((AccMethodTwoValued) problem.getAccuracyMethod()));
    }
  }

  private AccMethodTwoValued watched(AccMethodTwoValued measure) {
    return new AccMethodTwoValued() {
      @Override
      public void init() {}

      @Override
      public double getAccOrTooWeak2(int tp, int fn, int fp, int tn, double noise) {
        double score = measure.getAccOrTooWeak2(tp, fn, fp, tn, noise);
        if (score > best) {
          best = score;
          gains.append('\t').append(seconds()).append('\t').append(score);
        }
        return score;
      }
    };
  }

  private static double accuracy(AbstractCELA algorithm) {
    if (!(algorithm.getLearningProblem() instanceof PosNegLP)) {
      return algorithm.getCurrentlyBestEvaluatedDescription().getAccuracy();
    }
    PosNegLP problem = (PosNegLP) algorithm.getLearningProblem();
    OWLClassExpression found = algorithm.getCurrentlyBestDescriptions(1).get(0);
    var positive = problem.getPositiveExamples();
    var negative = problem.getNegativeExamples();
    int covered = problem.getReasoner().hasType(found, positive).size();
    int wrong = problem.getReasoner().hasType(found, negative).size();
    return (covered + negative.size() - wrong) / (double) (positive.size() + negative.size());
  }

  private double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }
}
