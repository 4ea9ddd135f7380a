// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.dllearner.algorithms.celoe.CELOE;
import org.dllearner.configuration.spring.DefaultApplicationContextBuilder;
import org.dllearner.confparser.ConfParserConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.semanticweb.owlapi.model.OWLClass;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.FileSystemResource;

/** The example .conf files, through DL-Learner's own parser and wiring. */
class ConfFileTest {
  private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();
  private static final String MODEL = "../../../models/example.axs";

  @TempDir Path folder;

  @Test
  void guidanceHalvesTheCalls() throws IOException {
    CELOE guided = search(conf -> conf);
    CELOE plain = search(conf -> conf.replaceAll("(?m)^(model|op|h)\\..*$", ""));
    assertEquals(1, plain.getCurrentlyBestAccuracy());
    assertEquals(1, guided.getCurrentlyBestAccuracy());
    assertTrue(2 * guided.getClassExpressionTests() <= plain.getClassExpressionTests());
  }

  @Test
  void aMissingModelIsTrainedOnTheReasonersFacts() throws IOException {
    CELOE guided = search(conf -> conf.replace(MODEL, "new.axs"));
    assertEquals(1, guided.getCurrentlyBestAccuracy());
    assertTrue(Files.exists(folder.resolve("new.axs")));
  }

  @Test
  void aDeadPythonComesBackOrStopsTheRun() throws Exception {
    Path copy = Files.copy(EXAMPLES.resolve(MODEL), folder.resolve("copy.axs"));
    try (var context = context("celoe.conf", conf -> conf.replace(MODEL, "copy.axs"))) {
      CELOE celoe = context.getBean(CELOE.class);
      Path away = Files.move(copy, folder.resolve("away.axs"));
      for (ProcessHandle python :
          ProcessHandle.current().children().toArray(ProcessHandle[]::new)) {
        python.destroyForcibly();
        python.onExit().get();
      }
      Exception stop = assertThrows(IllegalStateException.class, celoe::start);
      assertTrue(stop.getMessage().startsWith("axiomscore stopped the run"), stop.getMessage());

      Files.move(away, copy);
      celoe.start();
      assertEquals(1, celoe.getCurrentlyBestAccuracy());
    }
  }

  @Test
  void mistakesAreNamed() {
    assertRefused("noisePercentage", conf -> conf.replace("op.noisePercentage = 0", ""));
    assertRefused("example.ttl", conf -> conf.replace("example.axs", "example.ttl"));
    assertRefused(
        "class learning problem",
        conf ->
            conf.replace("\"clp\"", "\"posOnlyLP\"")
                .replaceAll("lp.c.*", "")
                .concat("lp.positiveExamples = { \"http://example.org/park#otter1\" }\n"));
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

  private void assertRefused(String cause, UnaryOperator<String> edit) {
    Exception refusal = assertThrows(RuntimeException.class, () -> context("celoe.conf", edit));
    String message = ExceptionUtils.getRootCauseMessage(refusal);
    assertTrue(message.contains(cause), message);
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
