"""Deciding membership of a class where the ontology leaves it open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.neighbors import NearestNeighbors

from axiomscore.arrays import Floats, Ids, Mask, Sparse, distinct_rows
from axiomscore.axioms.terms import Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.individuals.estimators import ContextClassifier
from axiomscore.individuals.features import operands
from axiomscore.progress import track

SURE = 0.6
"""The likelihood that a yes or a no needs unless it is forced."""
_FOLDS = 5
_NEIGHBOURS = 3


class Neighbour(NamedTuple):
    individual: str
    membership: int
    distance: float
    twins: int
    """How many individuals, this one included, have the same features and membership."""


class Answers(NamedTuple):
    predictions: Ids
    likelihoods: Floats
    known: Mask
    neighbours: dict[int, tuple[Neighbour, ...]]


def memberships(evidence: Evidence, query: Term) -> tuple[Ids, Mask]:
    """Per individual: +1, −1 or 0 as an example, and whether the ontology entails that.

    Besides those that a disjointness excludes, the non-members are those of Neg(query).
    """
    members, kb = evidence.extension(query), evidence.kb
    excluded = np.zeros(len(members), dtype=bool)
    if isinstance(query, str) and query in kb.classes.ids:
        terms = np.arange(len(kb.classes))
        apart = kb.logic.disjoint(terms, np.full(len(terms), kb.classes.ids[query]))
        excluded = (evidence.types.closed[:, terms] @ apart)[evidence.population.set_of]
    labels = np.where(members, 1, np.where(excluded | evidence.negation(query), -1, 0))
    return labels, members | excluded


def classify_all(
    evidence: Evidence,
    query: Term,
    features: Sequence[Term],
    members: Sparse,
    estimator: ContextClassifier,
    *,
    force: bool = False,
    explain: bool = False,
    held_out: Ids | None = None,
) -> Answers:
    """`members` is individual × feature, for features that do not give the query away.

    Individuals that are `held_out`, for a test, are predicted and not learned from.
    """
    labels, known = memberships(evidence, query)
    typed = (evidence.types.closed.sum(axis=1) > 1)[evidence.population.set_of]
    # The untyped teach nothing, unless there is nobody else to set against the members.
    examples = np.flatnonzero(typed | (labels != 0) | (labels >= 0).all())
    if held_out is not None:
        examples, known[held_out] = np.setdiff1d(examples, held_out), False
    of_types = np.array([any(isinstance(x, str) for x in operands(f)) for f in features], bool)
    seen = members[examples].sum(axis=0) > 0
    yes, no = (labels > 0).astype(float), (labels < 0).astype(float)
    blind = np.zeros(len(labels), dtype=bool)
    neighbours: dict[int, tuple[Neighbour, ...]] = {}

    for group in track(_groups(members[:, of_types], labels, known), "Classifying"):
        # A class that an individual lacks may just be missing, so it must not count against it.
        usable = members[:, seen & (~of_types | (members[group].sum(axis=0) > 0))]
        blind[group] = usable[group].sum(axis=1) == 0
        if not usable.shape[1]:
            yes[group], no[group] = np.mean(labels[examples] > 0), np.mean(labels[examples] < 0)
            continue
        for asked, left_out in _folds(
            usable, group, np.isin(group, examples) & (labels[group] == 0)
        ):
            rest = np.setdiff1d(examples, left_out, assume_unique=True)
            model = clone(estimator).fit(usable[rest], labels[rest])
            shares = model.predict_proba(usable[asked])
            yes[asked], no[asked] = shares @ (model.classes_ > 0), shares @ (model.classes_ < 0)
        if explain:
            names = evidence.population.names
            neighbours.update(
                _nearest(model, usable, group[~blind[group]], examples, labels, names)
            )

    # One imagined example, split among the three answers: no prediction is a certainty.
    for share in yes, no:
        share[~known] = (len(examples) * share[~known] + 1 / 3) / (len(examples) + 1)
    if force:
        return Answers(np.where(yes > 0.5, 1, -1), np.maximum(yes, 1 - yes), known, neighbours)
    best = np.maximum(yes, no)
    sure = (best >= SURE) & ~blind
    likelihoods = np.where(sure, best, np.where(blind, np.nan, 1 - best))
    return Answers(np.where(yes > no, 1, -1) * sure, likelihoods, known, neighbours)


def _groups(classes: Sparse, labels: Ids, known: Mask) -> list[Ids]:
    """The individuals to predict, by which of the classes that hold every member they have."""
    above = classes[labels > 0].sum(axis=0) == np.count_nonzero(labels > 0)
    keys = distinct_rows(classes[:, above])[1] + 2
    keys[classes.sum(axis=1) == 0] = 1
    keys[labels < 0] = 0
    return [np.flatnonzero((keys == key) & ~known) for key in np.unique(keys[~known])]


def _folds(members: Sparse, group: Ids, unknown: Mask) -> Iterator[tuple[Ids, Ids]]:
    """Whom to predict, and whom to leave out meanwhile, so that nobody's own "unknown" votes.

    One of each set of twins is left out, which gives them all the same answer.
    """
    if not unknown.any():
        yield group, group[:0]
        return
    _, first, row_of = np.unique(
        distinct_rows(members[group])[1], return_index=True, return_inverse=True
    )
    for fold in range(min(_FOLDS, len(first))):
        yield group[row_of % _FOLDS == fold], group[first[fold::_FOLDS]]


def _nearest(
    model: ContextClassifier,
    members: Sparse,
    group: Ids,
    examples: Ids,
    labels: Ids,
    names: Sequence[str],
) -> Iterator[tuple[int, tuple[Neighbour, ...]]]:
    """Each individual's nearest other examples, with twins named once."""
    if not len(group):
        return
    stored, stored_as = model.embed(members[examples])
    place = dict(zip(examples.tolist(), stored_as.tolist(), strict=True))
    twins: list[dict[int, list[int]]] = [{} for _ in range(stored.shape[0])]
    for example, point in place.items():
        twins[point].setdefault(int(labels[example]), []).append(example)
    points, point_of = model.embed(members[group])
    search = NearestNeighbors(n_neighbors=min(_NEIGHBOURS + 1, len(twins))).fit(stored)
    euclidean, nearest = search.kneighbors(points)
    distances, nearest = model.distance(euclidean.round(7)).tolist(), nearest.tolist()
    for individual, point in zip(group.tolist(), point_of.tolist(), strict=True):
        found = []
        for distance, near in zip(distances[point], nearest[point], strict=True):
            for label, alike in twins[near].items():
                count = len(alike) - (place.get(individual) == near and labels[individual] == label)
                if count:
                    other = alike[alike[0] == individual]
                    found.append(Neighbour(names[other], label, distance, int(count)))
        yield individual, tuple(found[:_NEIGHBOURS])
