"""A term that is used but described nowhere, where the others of its namespace are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.terms import THING, TOP_PROPERTY, Axiom, parts_of
from axiomscore.axioms.unscored import UNREADABLE
from axiomscore.axioms.vocabulary import Vocabulary, local_name, namespace_of
from axiomscore.curation.changes import replacing
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault

_LIKE = 0.8
_MOST_SEARCHED = 200
"""Each search for a like name reads all the names of a namespace."""


def check(context: Context) -> Iterator[Finding]:
    kb = context.kb
    known = {
        iri: like for sort in Sort for iri, like in _undescribed(context, kb.signature.of(sort))
    }
    uses = defaultdict[str, list[Axiom]](list)
    for axiom in sorted(context.axioms_with(known.keys()), key=lambda x: (not x.is_atomic, str(x))):
        names = [*dict.fromkeys(x for x in parts_of(axiom) if isinstance(x, str))]
        if axiom.kind != UNREADABLE and context.scope.has(names[0]):
            for iri in filter(known.__contains__, names):
                uses[iri].append(axiom)
    first = defaultdict[Axiom, list[str]](list)
    for iri, axioms in uses.items():
        first[axioms[0]].append(iri)
    for count, (axiom, iris) in enumerate(first.items()):
        nearest = {x: y for x in iris if count < _MOST_SEARCHED and (y := _nearest(x, known[x]))}
        reasons = (
            f"<{iri}> is described nowhere"
            + f", though {len(uses[iri]):,} axioms use it" * (len(uses[iri]) > 1)
            + (f"; the nearest term is {kb.signature.name(nearest[iri])}" if iri in nearest else "")
            for iri in iris
        )
        all_ = [*dict.fromkeys(each for iri in nearest for each in uses[iri])]
        change = replacing(kb, all_, nearest) if nearest else {}
        yield fault(axiom, Standing.UNDESCRIBED, "; ".join(reasons), iris, **change)


def _undescribed(context: Context, terms: Vocabulary) -> Iterator[tuple[str, Sequence[str]]]:
    """Each with the described terms of its namespace. Other people's terms are linked to bare."""
    kb, spaces = context.kb, defaultdict[str, list[str]](list)
    labelled = {*terms.labels, *terms.other_labels, *terms.definitions, *terms.deprecated}
    placed = {x.operands[0] for x in kb.logical_axioms if isinstance(x.operands[0], str)}
    placed -= {
        x.operands[0] for x in kb.logical_axioms if x.kind.is_disjointness
    } & kb.upkeep.undeclared
    loosely = dict[str, str]()
    for iri in terms.iris:
        if iri not in (THING, TOP_PROPERTY) and iri not in (
            *kb.data.properties,
            *kb.data.data_properties,
        ):
            space = namespace_of(iri)
            loosely[space] = loosely.get(space) or re.sub(
                r"^https?://(www\.)?|[#/]+$", "", space.lower()
            )
            spaces[loosely[space]].append(iri)
    for iris in spaces.values():
        bare = [x for x in iris if x not in labelled and x not in placed]
        # An editor declares whatever is used, so among numbered terms only a label shows life.
        if not (_is_numbered(iris[0]) and _is_usual(sum(x in labelled for x in iris), iris)):
            bare = [x for x in bare if x in kb.upkeep.undeclared]
            if not _is_usual(
                sum(x in labelled or x not in kb.upkeep.undeclared for x in iris), iris
            ):
                continue
        if missing := tuple(kb.origin.missing_imports):
            bare = [
                x for x in bare if x.startswith(context.scope.bases) and not x.startswith(missing)
            ]
        others = sorted({*iris} - {*bare} - terms.obsolete)
        yield from ((iri, others) for iri in bare)


def _is_usual(count: int, iris: Sequence[str]) -> bool:
    return 3 * count > 2 * len(iris)


def _is_numbered(iri: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]*_?\d+|[A-Za-z]+_[A-Za-z]+\d{3,}", local_name(iri)))


def _nearest(iri: str, others: Sequence[str]) -> str | None:
    """A neighbouring number is another term altogether, unless only zeros differ."""
    names = {re.sub(r"(?<!\d)0+", "", local_name(x).lower()): x for x in others}
    name = re.sub(r"(?<!\d)0+", "", local_name(iri).lower())
    if name in names or _is_numbered(iri):
        return names.get(name)
    return next(map(names.get, get_close_matches(name, names, 1, _LIKE)), None)
