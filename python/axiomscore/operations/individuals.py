"""Reasoning about individuals by their similarity in a context.

Every operation takes a `context`: class expressions, or a file with one a line. The default is the
named classes and the existential restrictions. `weights` and `p` choose the distance over it.
"""

import logging
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

import numpy as np

from axiomscore.arguments import checked
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import RDF
from axiomscore.axioms.parse import parse_expression
from axiomscore.axioms.terms import Expression, Term, render
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.normal import normalise
from axiomscore.evidence.read import DataInput
from axiomscore.files.inputs import PathLike, open_input
from axiomscore.files.outputs import TYPES_TITLE, Content, atomic_write
from axiomscore.individuals.context import Context, membership
from axiomscore.individuals.features import default_features, gives_away
from axiomscore.individuals.rough import approximations
from axiomscore.individuals.search import MAX_SIZE, Search
from axiomscore.ontology.candidates import candidate_lines
from axiomscore.ontology.read import OntologyInput
from axiomscore.operations.assess import read_evidence
from axiomscore.rows import Rows

if TYPE_CHECKING:
    from axiomscore.individuals.classification import Neighbour
    from axiomscore.individuals.estimators import ContextClassifier

log = logging.getLogger(__name__)

ContextInput: TypeAlias = PathLike | Iterable[str | Expression] | None
Prefixes: TypeAlias = Mapping[str, str] | None


class Membership(NamedTuple):
    individual: str
    prediction: int
    """+1 for a member, −1 for a non-member, 0 for unknown."""
    likelihood: float
    """NaN if the context says nothing about the individual."""
    source: str
    """"known" if the ontology entails the answer, otherwise "predicted"."""
    neighbours: tuple["Neighbour", ...]


class Similar(NamedTuple):
    individual: str
    distance: float


class Cluster(NamedTuple):
    individuals: list[str]
    features: list[tuple[Term, float, float]]
    """What marks it: each feature, with its share of members inside the cluster and outside."""

    def __repr__(self) -> str:
        return f"<Cluster of {len(self.individuals):,}, such as {self.individuals[0]}>"


class Approximation(NamedTuple):
    lower: list[str]
    members: list[str]
    upper: list[str]
    boundary: list[str]

    def __repr__(self) -> str:
        return "<Approximation: lower {:,}, members {:,}, upper {:,}, boundary {:,}>".format(
            *map(len, self)
        )


@checked
def classify(
    ontology: OntologyInput,
    cls: str | Expression,
    *,
    data: DataInput = (),
    force: bool = False,
    method: "str | ContextClassifier" = "svm",
    explain: bool = False,
    seed: int = 0,
    context: ContextInput = None,
    weights: str = "uniform",
    p: float = 2,
    prefixes: Prefixes = None,
) -> Rows[Membership]:
    """Whether each individual belongs to a class or a class expression.

    `method` is svm, knn, knn-linear, parzen or rbf, or an estimator, which keeps its settings.
    """
    from axiomscore.individuals.classification import classify_all
    from axiomscore.individuals.estimators import ContextClassifier, estimator_for

    if not isinstance(method, ContextClassifier):
        method = estimator_for(str(method), weights=weights, p=p, seed=seed)
    evidence, names, given = _prepare(ontology, data, context, prefixes)
    query = _query(evidence, names, cls)
    features = _without(evidence, given, query)
    if context is not None and len(features) < len(given):
        dropped = ", ".join(render(f, names.shorten) for f in given if f not in features)
        log.warning("left out of the context, since it gives %s away: %s", cls, dropped)
    members = membership(evidence, features)
    answers = classify_all(evidence, query, features, members, method, force=force, explain=explain)
    rows = zip(
        evidence.population.names,
        answers.predictions.tolist(),
        answers.likelihoods.tolist(),
        ["known" if known else "predicted" for known in answers.known.tolist()],
        [answers.neighbours.get(index, ()) for index in range(len(answers.known))],
        strict=True,
    )
    return Rows(map(Membership._make, rows), Membership._fields)


@checked
def write_types(path: PathLike, rows: Iterable[Membership], class_iri: str) -> None:
    """Write the predicted members as N-Triples. No other file can name a blank node."""
    found = [row.individual for row in rows if row.prediction > 0 and row.source == "predicted"]
    named = [name for name in found if not name.startswith("_:")]
    if len(named) < len(found):
        log.warning(
            "%d predicted members are blank nodes, and are not saved", len(found) - len(named)
        )
    with atomic_write(path, Content.TYPES) as stream:
        stream.write(f"{TYPES_TITLE}\n".encode())
        ending = f" <{RDF}type> {_iri(class_iri)} .\n"
        stream.writelines((_iri(name) + ending).encode() for name in named)


@checked
def similar(
    ontology: OntologyInput,
    individual: str,
    *,
    data: DataInput = (),
    top: int = 10,
    context: ContextInput = None,
    weights: str = "uniform",
    p: float = 2,
    prefixes: Prefixes = None,
) -> Rows[Similar]:
    """The `top` individuals nearest to one, or all for 0."""
    evidence, names, features = _prepare(ontology, data, context, prefixes)
    population = evidence.population
    index = population.ids.get(names.individual(individual))
    if index is None:
        raise AxiomScoreError(f"unknown individual {individual}")
    space = Context(evidence, features, weights=weights, p=p)
    distances = space.distances(space.profile_of[[index]])[0, space.profile_of]
    order = np.argsort(distances.round(12), kind="stable")
    nearest = order[order != index][: top or None].tolist()
    return Rows(
        [Similar(population.names[x], float(distances[x])) for x in nearest], Similar._fields
    )


@checked
def cluster(
    ontology: OntologyInput,
    *,
    data: DataInput = (),
    clusters: int | None = None,
    seed: int = 0,
    context: ContextInput = None,
    weights: str = "uniform",
    p: float = 2,
    prefixes: Prefixes = None,
) -> Rows[Cluster]:
    """At most so many groups of individuals, largest first; by default the best of 2 to 20."""
    from axiomscore.individuals.clustering import find_clusters, marks

    if clusters is not None and clusters < 1:
        raise AxiomScoreError("the number of clusters must be at least 1")
    evidence, _, features = _prepare(ontology, data, context, prefixes)
    space = Context(evidence, features, weights=weights, p=p)
    found, names = find_clusters(space, clusters, seed), evidence.population.names
    groups = (np.flatnonzero(found == number) for number in np.unique(found))
    rows = (Cluster([names[i] for i in group.tolist()], marks(space, group)) for group in groups)
    return Rows(rows, Cluster._fields)


@checked
def approximate(
    ontology: OntologyInput,
    cls: str | Expression,
    *,
    data: DataInput = (),
    tolerance: float = 0,
    context: ContextInput = None,
    weights: str = "uniform",
    p: float = 2,
    prefixes: Prefixes = None,
) -> Approximation:
    """A class's rough approximations, where individuals within `tolerance` are indiscernible.

    A given context is used as it is. The default one loses all that gives the class away.
    """
    if not 0 <= tolerance <= 1:
        raise AxiomScoreError(f"the tolerance is a distance from 0 to 1, not {tolerance}")
    evidence, names, features = _prepare(ontology, data, context, prefixes)
    query = _query(evidence, names, cls)
    if context is None:
        features = _without(evidence, features, query)
    space = Context(evidence, features, weights=weights, p=p, negation=context is not None)
    members = evidence.extension(query)
    lower, upper = approximations(space, members, tolerance)
    masks = lower, members, upper, upper & ~lower
    return Approximation(*(list(compress(evidence.population.names, mask)) for mask in masks))


@checked
def learn_context(
    ontology: OntologyInput,
    *,
    data: DataInput = (),
    method: Literal["annealing", "genetic"] = "annealing",
    size: int = 12,
    without: str | None = None,
    seed: int = 0,
    context: ContextInput = None,
    prefixes: Prefixes = None,
) -> list[Term]:
    """At most `size` expressions that tell individuals apart, built from those of `context`.

    `method` is annealing or genetic. Nothing in the result gives the class `without` away.
    """
    if not 1 <= size <= MAX_SIZE:
        raise AxiomScoreError(f"a learned context has from 1 to {MAX_SIZE} features, not {size}")
    evidence, names, pool = _prepare(ontology, data, context, prefixes)
    if without is not None:
        pool = _without(evidence, pool, _query(evidence, names, without))
    if not pool:
        raise AxiomScoreError("there is no feature to learn a context from")
    search = Search(evidence, pool, size, seed)
    features = list(
        dict.fromkeys(search.annealing() if method == "annealing" else search.genetic())
    )
    share = 100 * (1 - search.confusion(features))
    log.info("Learned %d features that tell %.1f%% of pairs apart", len(features), share)
    return features


def _prepare(
    ontology: OntologyInput, data: DataInput, context: ContextInput, prefixes: Prefixes
) -> tuple[Evidence, Names, list[Term]]:
    # An entailed type would give away the one that is to be predicted.
    evidence = read_evidence(ontology, data, inference=False)
    if not len(evidence.population):
        raise AxiomScoreError("there are no individuals; give a file of them with --data")
    names = evidence.names(prefixes)
    if context is None:
        return evidence, names, default_features(evidence)
    lines: Iterable[tuple[int, str | Expression]]
    if isinstance(context, str | os.PathLike):
        with open_input(context) as source:
            file, lines = source.name, list(candidate_lines(source))
    else:
        file, lines = None, enumerate(context, 1)
    features = []
    for line, entry in lines:
        try:
            features.append(_term(entry, names))
            evidence.extension(features[-1])
        except AxiomScoreError as error:
            raise error.at(file, line) from None
    if not features:
        raise AxiomScoreError("the context has no class expression", file)
    return evidence, names, list(dict.fromkeys(features))


def _term(entry: str | Expression, names: Names) -> Term:
    return normalise(
        entry if isinstance(entry, Expression) else parse_expression(str(entry), names)
    )


def _query(evidence: Evidence, names: Names, text: str | Expression) -> Term:
    query = _term(text, names)
    if not evidence.extension(query).any():
        raise AxiomScoreError(f"{text} has no known member to compare the others with")
    return query


def _without(evidence: Evidence, features: Sequence[Term], query: Term) -> list[Term]:
    return list(compress(features, ~gives_away(evidence, features, query)))


def _iri(name: str) -> str:
    """The readers take IRIs that N-Triples can hold only with escapes."""
    return "<" + re.sub(r'[\0- <>"{}|^`\\]', lambda char: f"\\u{ord(char[0]):04X}", name) + ">"
