import pytest

from axiomscore import AxiomScoreError
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import OBO
from axiomscore.axioms.terms import THING
from axiomscore.axioms.vocabulary import Signature, Vocabulary

DBO, FOAF = "http://dbpedia.org/ontology/", "http://xmlns.com/foaf/0.1/"
NEURON, OLD, EFO = OBO + "CL_0000540", OBO + "CL_0000001", "http://www.ebi.ac.uk/efo/EFO_0000408"
CLASSES = Vocabulary(
    [THING, DBO + "Person", FOAF + "Person", DBO + "Athlete", NEURON, OLD, EFO],
    labels={NEURON: "nerve cell", OLD: "nerve cell"},
    synonyms={NEURON: ["neuron"]},
    deprecated=frozenset([OLD]),
)
NAMES = Names(Signature(CLASSES, prefixes={"": DBO, "my": DBO}), {"my": FOAF})


@pytest.mark.parametrize(
    ("name", "iri"),
    [
        (f"<{NEURON}>", NEURON),
        (NEURON, NEURON),
        ("obo:CL_0000540", NEURON),
        ("CL:0000540", NEURON),
        ("CL_0000540", NEURON),
        ("'nerve cell'", NEURON),
        ("'Nerve Cell'", NEURON),
        ("EFO:0000408", EFO),
        (":Person", DBO + "Person"),
        ("my:Person", FOAF + "Person"),
        ("Athlete", DBO + "Athlete"),
        ("Thing", THING),
    ],
)
def test_spellings(name, iri):
    assert NAMES.resolve(name) == iri


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Person", "ambiguous; write one of :Person, my:Person"),
        ("Athelte", f"the nearest is <{DBO}Athlete>"),
        (f"<{DBO}Athlet>", f"the nearest is <{DBO}Athlete>"),
        ("neurone", f"the nearest is <{NEURON}> 'nerve cell'"),
        ("zz:Athlete", "--prefix zz=IRI"),
    ],
)
def test_errors_help(name, cause):
    with pytest.raises(AxiomScoreError, match=cause):
        NAMES.resolve(name)


def test_only_a_name_that_spells_out_an_iri_can_be_unknown():
    lenient = NAMES.allowing_unknown()
    assert lenient.resolve("dbo:New") == DBO + "New"
    with pytest.raises(AxiomScoreError):
        lenient.resolve("New")
    with pytest.raises(AxiomScoreError):
        NAMES.resolve("dbo:New")


def test_display_adds_a_label_that_says_more():
    assert NAMES.display(NEURON) == "obo:CL_0000540 'nerve cell'"
    assert NAMES.display(EFO) == f"<{EFO}>"
