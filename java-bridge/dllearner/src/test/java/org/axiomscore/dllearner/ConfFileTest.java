// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.dllearner.algorithms.celoe.CELOE;
import org.dllearner.configuration.spring.DefaultApplicationContextBuilder;
import org.dllearner.confparser.ConfParserConfiguration;
import org.dllearner.core.AbstractCELA;
import org.dllearner.learningproblems.PosNegLP;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.semanticweb.owlapi.apibinding.OWLFunctionalSyntaxFactory;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.FileSystemResource;

/** The example .conf files, through DL-Learner's own parser and wiring. */
class ConfFileTest {
  private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();
  private static final String MODEL = "../../../models/example.axs";
  private static final String PARK = "http://example.org/park#";
  private static final String WAIT = "op.waitForSuggestions = true\n";

  @TempDir Path folder;

  @Test
  void guidanceHalvesTheCalls() throws IOException {
    CELOE guided = search(conf -> conf + WAIT);
    CELOE plain = search(conf -> conf.replaceAll("(?m)^op\\..*$", ""));
    assertEquals(1, plain.getCurrentlyBestAccuracy());
    assertEquals(1, guided.getCurrentlyBestAccuracy());
    assertTrue(2 * guided.getClassExpressionTests() <= plain.getClassExpressionTests());
  }

  @Test
  void suggestionsReachASearchThatIsUnderWay() throws IOException {
    // CELOE's own bounds are too coarse for this problem.
    String coarse = "op.maxNrOfSplits = 2\nalg.maxExecutionTimeInSeconds = 30\n";
    CELOE guided = search(conf -> conf + coarse);
    assertEquals(1, guided.getCurrentlyBestAccuracy());
  }

  @Test
  void suggestionsKeepToTheAllowedTermsAndConstructs() throws IOException {
    String limits =
        "op.useNegation = false\nalg.maxClassExpressionTests = 50\n"
            + "alg.ignoredDataProperties = { \""
            + PARK
            + "weight\" }\n";
    for (OWLClassExpression found :
        search(conf -> conf + WAIT + limits).getCurrentlyBestDescriptions()) {
      assertFalse(
          found.getSignature().stream().anyMatch(x -> x.toStringID().matches(".*#(weight|Otter)")));
      assertFalse(
          found.getNestedClassExpressions().stream()
              .anyMatch(OWLObjectComplementOf.class::isInstance));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"celoe", "ocel"})
  void eachRunIsGuidedByItsOwnExamples(String algorithm) throws Exception {
    String lists =
        "lp.positiveExamples = { \""
            + PARK
            + "otter1\" }\n"
            + "lp.negativeExamples = { \""
            + PARK
            + "otter2\" }\n"
            + (algorithm.equals("ocel")
                ? "alg.maxExecutionTimeInSeconds"
                : "alg.maxClassExpressionTests")
            + " = 5\n";
    UnaryOperator<String> edit =
        conf ->
            conf.replace("\"clp\"", "\"posNegStandard\"")
                    .replace("\"celoe\"", '"' + algorithm + '"')
                    .replaceAll("lp\\.c.*|alg\\.stop.*", "")
                + WAIT
                + lists;
    try (var context = context("celoe.conf", edit)) {
      AbstractCELA learner = context.getBean(AbstractCELA.class);
      PosNegLP problem = context.getBean(PosNegLP.class);
      var reasoner = problem.getReasoner();
      Set<OWLIndividual> otters =
          reasoner.getIndividuals(OWLFunctionalSyntaxFactory.Class(IRI.create(PARK + "Otter")));
      Set<OWLIndividual> cats =
          reasoner.getIndividuals(OWLFunctionalSyntaxFactory.Class(IRI.create(PARK + "Cat")));
      for (var positive : List.of(cats, otters)) {
        var negative = new TreeSet<>(reasoner.getIndividuals());
        negative.removeAll(positive);
        problem.setPositiveExamples(positive);
        problem.setNegativeExamples(negative);
        if (algorithm.equals("ocel")) {
          learner.init(); // It reads the examples only then.
        }
        learner.start();
        assertEquals(positive, reasoner.getIndividuals(learner.getCurrentlyBestDescription()));
      }
    }
  }

  @Test
  void aMissingModelIsTrainedOnTheReasonersFacts() throws IOException {
    context("rerank.conf", conf -> conf.replace(MODEL, "new.axs")).close();
    assertTrue(Files.exists(folder.resolve("new.axs")));
  }

  @Test
  void aWrongModelFileIsNamed() {
    Exception refusal =
        assertThrows(
            RuntimeException.class,
            () -> context("rerank.conf", conf -> conf.replace("example.axs", "example.ttl")));
    String message = ExceptionUtils.getRootCauseMessage(refusal);
    assertTrue(message.contains("example.ttl"), message);
  }

  @Test
  void suggestionsAreReranked() throws IOException {
    try (var context = context("rerank.conf", conf -> conf)) {
      List<String> parents = partners(context.getBean("subclass", RerankedLearner.class));
      assertTrue(parents.indexOf("Carnivore") < parents.indexOf("Eagle"), parents.toString());
      List<String> strangers = partners(context.getBean("disjoint", RerankedLearner.class));
      assertTrue(strangers.indexOf("Eagle") < strangers.indexOf("Carnivore"), strangers.toString());
    }
  }

  private static List<String> partners(RerankedLearner learner) {
    learner.start();
    List<String> names =
        learner.getRanking().stream()
            .flatMap(entry -> entry.suggestion().getAxiom().getClassesInSignature().stream())
            .map((OWLClass type) -> type.getIRI().getShortForm())
            .collect(Collectors.toList());
    assertTrue(names.containsAll(List.of("Carnivore", "Eagle")), names.toString());
    return names;
  }

  private CELOE search(UnaryOperator<String> edit) throws IOException {
    try (var context = context("celoe.conf", edit)) {
      CELOE celoe = context.getBean(CELOE.class);
      celoe.start();
      return celoe;
    }
  }

  private ConfigurableApplicationContext context(String name, UnaryOperator<String> edit)
      throws IOException {
    String text = edit.apply(Files.readString(EXAMPLES.resolve(name)));
    Path conf =
        Files.writeString(folder.resolve(name), text.replace("\"../", "\"" + EXAMPLES + "/../"));
    var configuration = new ConfParserConfiguration(new FileSystemResource(conf.toFile()));
    return (ConfigurableApplicationContext)
        new DefaultApplicationContextBuilder().buildApplicationContext(configuration, List.of());
  }
}
