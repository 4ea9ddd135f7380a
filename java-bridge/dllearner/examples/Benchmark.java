// SPDX-License-Identifier: GPL-3.0-or-later

import org.dllearner.core.ComponentAnn;
import org.dllearner.reasoning.ClosedWorldReasoner;
import org.springframework.context.support.ClassPathXmlApplicationContext;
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
import org.dllearner.configuration.spring.ConfigurationBasedBeanDefinitionRegistryPostProcessor;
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
  /** For loading the ontology, and for a search that is slow to stop. */
  private static final int GRACE_SECONDS = 90;

  private static final String WIRING = "org/dllearner/configuration/spring/bean-post-processor-configuration.xml";
  private static Object lastFile;
  private static Object lastReasoner;

  private final StringBuilder gains = new StringBuilder();
  private long start;
  private double best;

  public static void main(String[] args) {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream())); // DL-Learner's progress bars
    Logger.getLogger("org.dllearner").setLevel(Level.ERROR);
    Logger.getLogger("org.axiomscore").addAppender(new ConsoleAppender(new SimpleLayout(), "System.err"));
    Logger.getLogger("org.axiomscore").setLevel(Level.WARN);
    int limit = Integer.parseInt(args[0]);
    for (String conf : List.of(args).subList(1, args.length)) {
      Timer watchdog = new Timer(true);
      after(watchdog, limit + GRACE_SECONDS, () -> {
        out.println(conf + "\tit did not stop");
        Runtime.getRuntime().halt(0);
      });
      try {
        out.println(conf + "\t" + new Benchmark().run(conf, limit));
      } catch (RuntimeException | Error failure) {
        out.println(conf + "\t" + ExceptionUtils.getRootCauseMessage(failure).replaceAll("\\s+", " "));
      }
      watchdog.cancel();
    }
  }

  private String run(String conf, int limit) {
    Timer timer = new Timer(true);
    try (var context = context(conf)) {
      AbstractCELA algorithm = context.getBean(AbstractCELA.class);
      algorithm.setMaxExecutionTimeInSeconds(limit);
      if (algorithm instanceof CELOE) {
        watch((CELOE) algorithm);
      }
      System.gc();
      // OCEL looks at its own limit only between expansions.
      after(timer, limit, algorithm::stop);
      start = System.nanoTime();
      algorithm.start();
      return seconds() + "\t" + accuracy(algorithm) + gains;
    } finally {
      timer.cancel();
    }
  }

  /** As DL-Learner's command builds it, but with the last reasoner if the ontology is the same. */
  private static ConfigurableApplicationContext context(String conf) {
    var configuration = new ConfParserConfiguration(new FileSystemResource(conf));
    var context = new ClassPathXmlApplicationContext(new String[] {WIRING}, false);
    context.addBeanFactoryPostProcessor(new ConfigurationBasedBeanDefinitionRegistryPostProcessor(configuration));
    Object file = configuration.getBeanNames().stream()
        .flatMap(bean -> configuration.getConfigurationProperties(bean).stream())
        .filter(option -> option.getName().equals("fileName"))
        .findFirst().orElseThrow().getValue();
    var name = configuration.getBeanNames().stream()
        .filter(bean -> configuration.getClass(bean) == ClosedWorldReasoner.class).findAny();
    if (name.isPresent() && file.equals(lastFile)) {
      context.addBeanFactoryPostProcessor(beans -> beans.registerSingleton(name.get(), lastReasoner));
    }
    context.refresh();
    if (name.isPresent()) {
      lastFile = file;
      lastReasoner = context.getBean(name.get());
    }
    return context;
  }

  private static void after(Timer timer, int seconds, Runnable action) {
    timer.schedule(new TimerTask() { @Override public void run() { action.run(); } }, 1000L * seconds);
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
    @ComponentAnn(name = "watched", shortName = "watched", version = 0)
    class Watched implements AccMethodTwoValued {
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
    }
    return new Watched();
  }

  private static double accuracy(AbstractCELA algorithm) {
    // CELOE rewords what it shows, and its reasoner may read the new words differently.
    if (algorithm instanceof CELOE) {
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
