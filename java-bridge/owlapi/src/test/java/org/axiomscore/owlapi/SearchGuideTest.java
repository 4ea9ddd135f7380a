package org.axiomscore.owlapi;

import static org.junit.jupiter.api.Assertions.*;
import static org.semanticweb.owlapi.apibinding.OWLFunctionalSyntaxFactory.*;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.axiomscore.Construct;
import org.junit.jupiter.api.Test;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLIndividual;

class SearchGuideTest {
  private final SearchGuide guide = new SearchGuide();

  @Test
  void describesAFewExamplesFromTheFactsAlone() throws IOException {
    var male = Class(iri("Male"));
    var child = ObjectProperty(iri("hasChild"));
    guide.addMembers(male, people("al", "bo", "cy"));
    guide.addPairs(
        child,
        Map.of(
            one("al"),
            List.of(AnonymousIndividual()),
            one("bo"),
            people("cy"),
            one("di"),
            people("cy")));
    assertEquals(
        List.of(ObjectIntersectionOf(male, ObjectSomeValuesFrom(child, OWLThing()))),
        guide.suggest(
            people("al", "bo"), people("cy", "di", "inNoFact"), Set.of(Construct.SOME), 0));
  }

  @Test
  void aTextComesBackAsItWent() throws IOException {
    var motto = DataProperty(iri("motto"));
    var odd = Literal("\"é\\\nb");
    guide.addValues(
        motto,
        Map.of(one("al"), List.of(odd), one("bo"), List.of(odd), one("cy"), List.of(Literal("x"))));
    assertEquals(
        List.of(DataHasValue(motto, odd)),
        guide.suggest(people("al", "bo"), people("cy", "di"), Set.of(Construct.DATA_VALUE), 0));
  }

  private static List<OWLIndividual> people(String... names) {
    return Stream.of(names).map(SearchGuideTest::one).collect(Collectors.toList());
  }

  private static OWLIndividual one(String name) {
    return NamedIndividual(iri(name));
  }

  private static IRI iri(String name) {
    return IRI.create("http://example.org/family#" + name);
  }
}
