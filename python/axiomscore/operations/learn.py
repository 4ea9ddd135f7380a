"""Learning class descriptions from examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from axiomscore.arguments import checked
from axiomscore.arrays import Ids, row
from axiomscore.axioms.batch import listed
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.phrases import phrase
from axiomscore.axioms.terms import Term
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.files.inputs import PathLike
from axiomscore.learning.graph import Graph
from axiomscore.learning.learner import Learner
from axiomscore.learning.problems import (
    Example,
    ExamplesInput,
    Problem,
    read_examples,
    read_problems,
)
from axiomscore.learning.terms import length
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.ontology.statements import is_blank
from axiomscore.rows import Rows

CLOSED_WORLD = (
    "The data is read as a closed world: `not`, `only` and `max` hold wherever it says nothing "
    "against them, so a reasoner may find fewer members."
)


class Description(NamedTuple):
    expression: str
    """In Manchester syntax, with full IRIs."""
    label: str
    """The same with labels."""
    f1: float
    accuracy: float
    precision: float
    recall: float
    """These four are on the examples that it was learned from."""
    length: int
    test_f1: float | None
    test_accuracy: float | None
    """With `folds`, on the first row: the means for the best descriptions on unseen examples."""
    problem: str
    members: Sequence[str]
    """The IRIs of all individuals that it holds of."""
    term: Term

    def __repr__(self) -> str:
        return f"<{self.label}; F1 {self.f1:.3f}, accuracy {self.accuracy:.3f}>"


class Descriptions(Rows[Description]):
    """For each problem, the best first."""

    def __init__(self, rows: Iterable[Description], notes: Sequence[str]) -> None:
        super().__init__(rows, Description._fields[:-2])
        self.notes = list(notes)


@checked
def learn(
    ontology: OntologyInput,
    *,
    positive: ExamplesInput | None = None,
    negative: ExamplesInput | None = None,
    cls: str | None = None,
    problems: PathLike | None = None,
    data: DataInput = (),
    top: int = 3,
    folds: int | None = None,
    max_length: int = 25,
    ignore: Iterable[str] = (),
    time_limit: float = 60,
    memory_limit: float = 2000,
    inference: bool = True,
    prefixes: Mapping[str, str] | None = None,
) -> Descriptions:
    """Describe the `positive` individuals, or define the class `cls`, or solve a file's `problems`.

    Examples are names, or the `Path` of a file with one on each line. Without `negative`, all other
    individuals are. The limits, in seconds and megabytes, hold for each search.
    """
    if sum(each is not None for each in (positive, cls, problems)) != 1:
        raise AxiomScoreError("give one of: positive examples, a class, or a file of problems")
    if negative is not None and problems is not None:
        raise AxiomScoreError("a file of problems has its own negative examples")
    if min(top, max_length) < 1 or not (time_limit > 0 and memory_limit > 0):
        raise AxiomScoreError("the number of descriptions and each limit must be above 0")
    if folds is not None and folds < 2:
        raise AxiomScoreError("it takes at least 2 folds")
    sides = [None if each is None else read_examples(each) for each in (positive, negative)]
    asked = read_problems(problems) if problems else [Problem("", sides[0] or (), sides[1], cls)]
    evidence = load_evidence(read_ontology(ontology), data, inference=inference)
    names, rows, notes = evidence.names(prefixes), list[Description](), [CLOSED_WORLD]
    ignored = frozenset(
        iri for name in listed(ignore) for iri in _terms(evidence, names, str(name))
    )
    graph = cache(lambda iris: Graph(evidence, iris))
    # Every example is checked before the first search.
    for problem, hidden, examples in [(x, *_posed(evidence, names, x, folds)) for x in asked]:
        learner = Learner(graph(ignored | hidden), max_length, time_limit, memory_limit)
        held = learner.held_out(*examples, folds)[0][:2] if folds else (None, None)
        for at, term in zip(range(top), learner.descriptions(*examples), strict=False):
            rows.append(
                Description(
                    phrase(term),
                    phrase(term, evidence.signature.name),
                    *learner.fit(term, *examples),
                    length(term),
                    None if at else held[0],
                    None if at else held[1],
                    problem.name,
                    _named(evidence, learner.members(term).nonzero()[0]),
                    term,
                )
            )
        where = f" for {problem.name}" * bool(problem.name)
        notes += [f"The {x} limit cut the search short{where}." for x in sorted(learner.reached)]
    return Descriptions(rows, notes)


def _posed(
    evidence: Evidence, names: Names, problem: Problem, folds: int | None
) -> tuple[frozenset[str], tuple[Ids, Ids]]:
    """The terms to ignore, and the examples. A class is not defined by itself or its subclasses."""
    hidden = {iri for name in problem.ignored if (iri := names.expand(name))}
    positive = dict.fromkeys(_individual(evidence, names, each) for each in problem.positive)
    if problem.cls is not None:
        iri, hierarchy, classes = (
            names.resolve(problem.cls),
            evidence.kb.hierarchy,
            evidence.kb.classes,
        )
        hidden.add(iri)
        if iri in classes.ids:
            below = hierarchy.members[
                row(hierarchy.node_descendants, hierarchy.node[classes.ids[iri]])
            ]
            hidden.update(classes.iris[each] for each in below.indices)
        positive = dict.fromkeys(evidence.extension(iri).nonzero()[0].tolist())
    negative = dict[int, None]()
    for each in problem.negative or ():
        if (individual := _individual(evidence, names, each)) in positive:
            raise AxiomScoreError(
                f"{each.name} is both a positive and a negative example", *each[1:]
            )
        negative[individual] = None
    ids = np.array([*positive], dtype=np.int64), np.array([*negative], dtype=np.int64)
    if problem.negative is None:
        ids = ids[0], np.setdiff1d(np.arange(len(evidence.population)), ids[0])
    what = problem.cls or problem.name or "the problem"
    for side, found in zip(("positive", "negative"), ids, strict=True):
        if not len(found):
            raise AxiomScoreError(f"{what} has no {side} examples, so there is nothing to learn")
        if len(found) < (folds or 0):
            raise AxiomScoreError(
                f"{what} has {len(found)} {side} examples, too few for {folds} folds"
            )
    return frozenset(hidden), ids


def _individual(evidence: Evidence, names: Names, example: Example) -> int:
    ids = evidence.population.ids
    try:
        if (
            iri := example.name if example.name in ids else names.individual(example.name)
        ) not in ids:
            raise AxiomScoreError(f"the data has no individual <{iri}>")
    except AxiomScoreError as error:
        raise AxiomScoreError(error.cause, *example[1:]) from None
    return ids[iri]


def _terms(evidence: Evidence, names: Names, name: str) -> Iterator[str]:
    """One name may be that of a class and of a property."""
    sorts = [sort for sort in Sort if names.knows(name, sort)]
    if not sorts and (iri := names.expand(name)) in evidence.population.ids:
        yield str(iri)
    else:
        yield from (names.resolve(name, sort) for sort in sorts or [Sort.CLASS])


def _named(evidence: Evidence, individuals: Ids) -> list[str]:
    """With every name of each."""
    found = {evidence.population.names[each] for each in individuals.tolist()}
    found.update([alias for alias, name in evidence.facts.aliases.items() if name in found])
    return sorted(each for each in found if not is_blank(each))
