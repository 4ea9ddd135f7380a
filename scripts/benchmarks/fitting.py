"""From verdicts on proposed axioms to the weights of `confidence`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import corpus
import history
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.finding import Finding
from axiomscore.curation.pipeline import Pipeline
from axiomscore.ontology.ontology import Ontology
from axiomscore.operations.reviewer import DEFAULT_KINDS
from axiomscore.prediction.confidence import log_odds
from axiomscore.prediction.schema.parents import ranker_for

FIRMNESS = 0.5
MINED = "characteristic", "restriction"
# A clue may weigh nothing, but never the wrong way: the verdicts are too few to be trusted so far.
FOR = {
    *("text", "the head", "the genus", "long shot", "confirmed", "has its words"),
    *(
        "disjoint pairs in the group",
        "opposed",
        "individuals",
        "expected overlap",
        "uses",
    ),
    *("same label", "same name", "named in it"),
    *("named after it", "unlike its parents", "subjects that are objects"),
}
AGAINST = {
    *("unconfirmed", "unseen subclasses"),
    *("related", "members outside", "exceptions", "without a value", "top of a branch"),
    *(
        "other roots",
        "hedged",
        "noisy types",
        "holds nearly all",
        "nothing to go on",
        "vague",
        *("people", "organisations", "places", "documents"),
    ),
    *("overlapping pairs in the group", "overlapping pairs of the class", "overlap in the group"),
}


class Judged(NamedTuple):
    group: str
    family: str
    clues: Mapping[str, float]
    is_right: bool
    label: str = ""


def judged_rows(names: Iterable[str] = corpus.FITTED) -> Iterator[Judged]:
    """All that the sources can propose and that has a verdict."""
    verdicts = corpus.verdicts(for_fitting=True)
    for case in map(corpus.FITTED.__getitem__, names):
        pipeline = corpus.reviewer(case).pipeline
        found = {x.axiom: x for x in proposals(pipeline)}.values()
        judged = (x for x in found if corpus.digest(x.axiom) in verdicts)
        for each in pipeline.selection([]).could_hold(judged):
            family, clues = each.clues or ("", {})
            is_right = verdicts[corpus.digest(each.axiom)]
            if Kind.SUBCLASS in case.hidden and clues.get("confirmed", 2) < 1.22:
                continue  # there even a single member is sure to have its true types
            if clues.get("nothing to go on") and case.later:
                # Most siblings are disjoint in truth, yet few curators care to say so.
                is_right = _is_declared(corpus.ontology(case.later), each.axiom)
            label = pipeline.context.kb.signature.labelled(each.axiom)
            yield Judged(case.group, family, clues, is_right, label)


def proposals(pipeline: Pipeline) -> list[Finding]:
    """With the long lists of parents that a few classes would get if they were asked about."""
    own = np.flatnonzero(pipeline.context.scope.own[Sort.CLASS])
    asked = np.random.default_rng(0).permutation(own)[:40].tolist()
    found = pipeline.proposals([], [Kind.SUBCLASS], asked, 10, 0)[0]
    return (
        found
        + pipeline.proposals([], [*DEFAULT_KINDS, Kind.DISJOINT_DATA_PROPERTIES], [], 0, 0, True)[0]
    )


def _is_declared(kb: Ontology, axiom: Axiom) -> bool:
    ids = kb.signature.ids(axiom)
    return bool(ids and kb.logic.disjoint(*np.array(ids)[:, None])[0])


def placements() -> Iterator[Judged]:
    """The first parents of new terms, with the verdicts of their real curators."""
    for name in history.SPLITS:
        ranker, terms = ranker_for(history.release(name), None, None, None), history.new_terms(name)
        schema = ranker.schema
        found = ranker.place(schema.lexicon.read([each.entry for each in terms]), 3)
        for term, parents, odds in zip(terms, found.parents, log_odds(found.chances), strict=True):
            for parent, text in zip(schema.representative[parents], odds, strict=True):
                is_right = schema.kb.classes.iris[parent] in term.parents
                yield Judged(history.GROUPS.get(name, name), "placement", {"text": text}, is_right)


def fitted_weights(rows: Sequence[Judged]) -> dict[str, dict[str, float]]:
    families = sorted({each.family for each in rows})
    return {x: _logistic([each for each in rows if each.family == x]) for x in families}


def _logistic(rows: Sequence[Judged]) -> dict[str, float]:
    names = ["any", *dict.fromkeys(name for each in rows for name in each.clues)]
    table = np.array([[1, *(each.clues.get(name, 0) for name in names[1:])] for each in rows])
    right, sizes = np.array([each.is_right for each in rows]), Counter(each.group for each in rows)
    # The rows of one ontology share its habits, so many of them are not that much more evidence.
    shares = np.array([min(1, (60 / sizes[each.group]) ** 0.5) for each in rows])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = shares @ (np.logaddexp(0, odds) - right * odds) + FIRMNESS / 2 * weights @ weights
        return value, (shares * (expit(odds) - right)) @ table + FIRMNESS * weights

    bounds = [(0 if x in FOR else None, 0 if x in AGAINST else None) for x in names]
    weights = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x
    return {name: round(float(x), 2) for name, x in zip(names, weights, strict=True)}
