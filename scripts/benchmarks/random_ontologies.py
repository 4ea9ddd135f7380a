"""Seeded ontologies with individuals, and what HermiT has against our results on them."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from hermit import Hermit

import axiomscore
from axiomscore.axioms.terms import THING
from axiomscore.axioms.unscored import statement
from axiomscore.curation.finding import Finding
from axiomscore.errors import AxiomScoreError
from axiomscore.operations.findings import decide

EX = "http://example.org/random#"
PROFILES = "RL", "EL", "DL"
_CLASSES = [f":C{n}" for n in range(9)]
_SIMPLE, _COMPOSITE = [":p", ":q", ":r"], [":s", ":t"]
_NAMES = [f":i{n}" for n in range(7)]
_LITERALS = ['"1"^^xsd:integer', '"01"^^xsd:int', '"7"^^xsd:integer', '"-3"^^xsd:integer', '"x"']
_RANGES = ["xsd:integer", "xsd:string", "xsd:nonNegativeInteger", "rdfs:Literal"]

# Capitals stand for random parts: Left and Right class expressions, a Class, any Property, a
# Simple or a Transitive one, a Data property, a data ranGe, a Value, an Individual.
_EL = ["C", "C", "C", "ObjectSomeValuesFrom(P $)", "ObjectIntersectionOf($ $)"]
_RL_LEFT = [
    *_EL,
    "ObjectUnionOf(L L)",
    "ObjectHasValue(P I)",
    "ObjectOneOf(I I)",
    "DataSomeValuesFrom(D G)",
]
_RL_RIGHT = [
    *(
        "C",
        "C",
        "C",
        "ObjectAllValuesFrom(P R)",
        "ObjectAllValuesFrom(P R)",
        "ObjectComplementOf(L)",
    ),
    *("ObjectHasValue(P I)", "ObjectMaxCardinality(1 S L)", "ObjectMaxCardinality(0 S L)"),
    *("DataAllValuesFrom(D G)", "DataHasValue(D V)", "DataMaxCardinality(1 D)"),
]
_DL = [
    *_RL_LEFT,
    *_RL_RIGHT,
    "ObjectMinCardinality(2 S $)",
    "ObjectMaxCardinality(2 S $)",
    "ObjectHasSelf(S)",
]
_COMMON = [
    *["SubClassOf(L R)"] * 5,
    *("SubClassOf(C R)", "SubClassOf(C R)", "DisjointClasses(C L)", "DisjointClasses(C C)"),
    *("ObjectPropertyDomain(P R)", "ObjectPropertyRange(P C)", "SubObjectPropertyOf(S P)"),
    *("DataPropertyDomain(D C)", "HasKey(C () (D))", "HasKey(C (S) ())", "SameIndividual(I I)"),
    *("DifferentIndividuals(I I)", "ClassAssertion(R I)"),
]
_ROLES = [
    *("TransitiveObjectProperty(T)", "SubObjectPropertyOf(ObjectPropertyChain(S S) T)"),
    *("SubObjectPropertyOf(ObjectPropertyChain(:s S) :s)", "InverseObjectProperties(S S)"),
    *("SubObjectPropertyOf(ObjectPropertyChain(S :s S) :t)", "SymmetricObjectProperty(S)"),
    *(
        "FunctionalObjectProperty(S)",
        "InverseFunctionalObjectProperty(S)",
        "FunctionalDataProperty(D)",
    ),
    *(
        "AsymmetricObjectProperty(S)",
        "IrreflexiveObjectProperty(S)",
        "DisjointObjectProperties(S S)",
    ),
    *(
        "DataPropertyRange(D G)",
        "SubDataPropertyOf(:d :e)",
        "NegativeObjectPropertyAssertion(P I I)",
    ),
]
_TRANSITIVE = [
    *["TransitiveObjectProperty(T)", "SubClassOf(C ObjectSomeValuesFrom(T C))"] * 3,
    *["SubClassOf(ObjectSomeValuesFrom(T C) C)"] * 2,
    "SubObjectPropertyOf(T T)",
]
_GRAMMARS = {
    "RL": (_RL_LEFT, _RL_RIGHT, _COMMON + _ROLES),
    "EL": (_EL, _EL, _COMMON + _TRANSITIVE + ["EquivalentClasses(C L)"] * 3),
    "DL": (_DL, _DL, _COMMON + _ROLES + ["EquivalentClasses(C L)"] * 3),
}
_FACTS = [
    "ClassAssertion(C I)",
    *["ObjectPropertyAssertion(P I I)"] * 2,
    "DataPropertyAssertion(D I V)",
]
_ADDED = [
    *("SubClassOf(C C)", "DisjointClasses(C C)", "DisjointClasses(C C)", "EquivalentClasses(C C)"),
    *("ObjectPropertyDomain(P C)", "ObjectPropertyRange(P C)", "SubObjectPropertyOf(S S)"),
    *("FunctionalObjectProperty(S)", "DisjointObjectProperties(S S)"),
]


class Case:
    """A third each is in OWL 2 RL, in OWL 2 EL, and in all of OWL 2 DL."""

    def __init__(self, seed: int, folder: Path) -> None:
        self._rng = rng = random.Random(seed)
        self.profile, self.path = PROFILES[seed % 3], folder / f"{seed}.ofn"
        self.checked = Counter[str]()
        """How many of each thing were compared."""
        lines = [f"Declaration(Class({x}))" for x in _CLASSES]
        lines += [f"Declaration(ObjectProperty({x}))" for x in _SIMPLE + _COMPOSITE]
        lines += ["Declaration(DataProperty(:d))", "Declaration(DataProperty(:e))"]
        lines += [f"SubClassOf({_CLASSES[n]} {rng.choice(_CLASSES[:2])})" for n in range(3, 8)]
        lines += [
            self._fill(rng.choice(_GRAMMARS[self.profile][2])) for _ in range(rng.randint(5, 14))
        ]
        lines += [self._fill(rng.choice(_FACTS)) for _ in range(rng.randint(8, 20))]
        # Crowds, which give `suggest` something to go on.
        for crowd in range(3):
            types, role = rng.sample(_CLASSES, rng.randint(1, 2)), rng.choice(_SIMPLE)
            for n in range(11):
                lines += [f"ClassAssertion({each} :c{crowd}x{n})" for each in types]
                lines += [f"ObjectPropertyAssertion({role} :c{crowd}x{n} :c0x{n})"] * bool(crowd)
        self.text = f"Prefix(:=<{EX}>)\nOntology(\n" + "\n".join(lines) + ")"
        self.path.write_text(self.text)

    def objections(self) -> Iterator[str]:
        """Each way in which we differ from HermiT."""
        judge, reviewer = Hermit(self.text), axiomscore.Reviewer(self.path)
        faults = reviewer.audit("error")
        empty = {str(x.axiom.operands[0]) for x in faults if x.standing == "unsatisfiable"}
        clashing = THING in empty or any(each.standing == "violated" for each in faults)
        self.checked["consistent" if judge.consistent else "inconsistent"] += 1
        if faults.unchecked:
            yield "axioms left unchecked"
        if clashing == judge.consistent:
            yield "false alarm" if clashing else "missed inconsistency"
        yield from ("wrong causes" for each in faults if not self._is_proved(each))
        if clashing and THING not in empty:
            yield from self._repaired(reviewer)
        if judge.consistent and not clashing:
            before = judge.empty()
            meant = {
                x for x in before if f"SubClassOf(:{x.removeprefix(EX)} owl:Nothing)" in self.text
            }
            if before - meant != empty - {EX + "d", EX + "e"}:
                yield "wrong unsatisfiable terms"
            yield from self._counts(judge, reviewer, before)
            yield from self._additions(reviewer, before)

    def _repaired(self, reviewer: axiomscore.Reviewer) -> Iterator[str]:
        repair, kb = reviewer.repair(self.path.with_suffix(".ru")), reviewer.kb
        if not repair.left:
            self.checked["repairs"] += 1
            types, relations, values, same, _ = vars(kb.assertions).values()
            facts = [statement("ClassAssertion", y, x) for x, y in types]
            facts += [statement("ObjectPropertyAssertion", p, x, y) for x, p, y in relations]
            facts += [statement("DataPropertyAssertion", p, x, y) for x, p, y in values]
            facts += [statement("SameIndividual", *sorted(pair)) for pair in same]
            gone = {each.statement for each in repair.facts}
            rest = kb.without([each.statement for each in repair.axioms]).logical_axioms
            if not Hermit(more=[*rest, *(x for x in facts if x not in gone)]).consistent:
                yield "violations after the repair"

    def _is_proved(self, fault: Finding) -> bool:
        self.checked["findings"] += 1
        subject = str(fault.axiom.operands[0])
        if fault.standing in ("cycle", "equivalent"):
            # Whichever of the two has a member, the other must have it too.
            has, lacks = (
                ("ClassAssertion(<{}> <urn:x>)", "ClassAssertion(ObjectComplementOf(<{}>) <urn:x>)")
                if fault.axiom.kind == "EquivalentClasses"
                else (
                    f"{x}ObjectPropertyAssertion(<{{}}> <urn:x> <urn:y>)" for x in ("", "Negative")
                )
            )
            ways = fault.axiom.operands, fault.axiom.operands[::-1]
            return not any(
                Hermit(more=[*fault.causes, has.format(a), lacks.format(b)]).consistent
                for a, b in ways
            )
        use = {
            "SubClassOf": "ClassAssertion(<{}> <urn:x>)",
            "SubObjectPropertyOf": "ObjectPropertyAssertion(<{}> <urn:x> <urn:y>)",
        }.get(fault.axiom.kind, "ClassAssertion(DataSomeValuesFrom(<{}> rdfs:Literal) <urn:x>)")
        more = [use.format(subject)] * (fault.standing == "unsatisfiable")
        return not Hermit(more=[*fault.causes, *more]).consistent

    def _counts(
        self, judge: Hermit, reviewer: axiomscore.Reviewer, empty: set[str]
    ) -> Iterator[str]:
        evidence, classes = reviewer.pipeline.context.counted, [EX + x[1:] for x in _CLASSES]
        for iri in classes:
            inside = evidence.extension(iri)
            ours, theirs = (
                {x for x, at in evidence.population.ids.items() if inside[at]},
                judge.members(iri),
            )
            if ours - theirs or (theirs - ours and self.profile != "DL"):
                yield "wrong members"
        pairs, above = (
            list(permutations(sorted({*classes} - empty), 2)),
            {x: judge.above(x) for x in classes},
        )
        texts = [f"SubClassOf(<{left}> <{right}>)" for left, right in pairs]
        for (left, right), row in zip(
            pairs, axiomscore.assess(evidence.kb, texts, data=evidence), strict=True
        ):
            entailed = right in above[left]
            self.checked["entailed subsumptions"] += entailed and row.support > 0
            if entailed and row.support and row.score < 1:
                yield "entailed subsumption below 1"
            if entailed != (row.logic == "entailed"):
                yield "wrong logic"

    def _additions(self, reviewer: axiomscore.Reviewer, before: set[str]) -> Iterator[str]:
        def is_safe(axioms: list[object]) -> bool:
            after = Hermit(self.text, axioms)
            return after.consistent and after.empty() <= before

        for found in (reviewer.suggest(top=0), reviewer.suggest(classes=_CLASSES[2:5])):
            self.checked["suggestions"] += len(found)
            if found and not is_safe([each.axiom for each in found]):
                yield "refuted suggestions"
        evidence = reviewer.pipeline.context.counted
        for at in range(4):
            axiom = evidence.reader().axiom(self._fill(self._rng.choice(_ADDED)))
            try:
                decide(
                    reviewer.kb, self.path.with_suffix(f".{at}.tsv"), axiom, "accept", data=evidence
                )
                refusal = ""
            except AxiomScoreError as error:
                refusal = error.cause
            self.checked["refused" if refusal else "accepted"] += 1
            harmless = "cycle" in refusal or " is unsatisfiable;" in refusal
            if not harmless and bool(refusal) == is_safe([axiom]):
                yield "needless refusal" if refusal else "unsafe acceptance"

    def _fill(self, pattern: str, depth: int = 0) -> str:
        rng, (left, right, _) = self._rng, _GRAMMARS[self.profile]
        pools = {"C": _CLASSES, "P": _SIMPLE + _COMPOSITE, "S": _SIMPLE, "T": _COMPOSITE}
        pools |= {"D": [":d", ":e"], "G": _RANGES, "V": _LITERALS, "I": _NAMES}
        left_over = {letter: rng.sample(pool, len(pool)) for letter, pool in pools.items()}

        def part(match: re.Match[str]) -> str:
            if (letter := match[0]) in pools:
                return left_over[letter].pop()
            options = ["C"] if depth > 1 else left if letter == "L" else right
            return self._fill(rng.choice(options).replace("$", letter), depth + 1)

        return re.sub(r"\b[A-Z]\b", part, pattern)
