"""Disjointness between siblings, from the schema and from how seldom they share members."""

from collections.abc import Iterator

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import Candidates
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.roots import lost, placement_clues
from axiomscore.evidence.extents import cells
from axiomscore.prediction.confidence import confidence
from axiomscore.prediction.schema.matrices import lengths
from axiomscore.prediction.schema.reasons import sibling_reasons
from axiomscore.prediction.schema.siblings import Siblings
from axiomscore.prediction.schema.tables import plausibilities
from axiomscore.scoring.scorer import ENOUGH

KINDS = (Kind.DISJOINT,)
STRAYS = 0.01
"""Up to this share of the smaller class may be mistyped."""
_PRIOR_MEMBERS = 20


def propose(context: Context, request: Request) -> Iterator[Finding]:
    """Those with a few counterexamples too."""
    pairs, schema = context.once(_Pairs), context.schema
    siblings, asked = pairs.siblings, np.zeros(schema.size, dtype=bool)
    asked[schema.node[request.classes]] = True
    best = pairs.best[asked[pairs.ends[0]] | asked[pairs.ends[1]]]
    best = best[pairs.found.confidence[best] >= request.floor]
    # Asking about one class must not cost a row for each of its 299 siblings.
    best = best[: 5 * request.ranked * len(request.classes) or None]
    counted = pairs.sizes[:, best].min(axis=0) > 0
    reasons = map(pairs.reason, best, counted, sibling_reasons(siblings, best))
    plausibility = np.where(counted, np.nan, pairs.found.confidence[best])
    groups = schema.representative[siblings.parent[best]]
    for each, group in zip(pairs.found.findings(best, reasons, plausibility), groups, strict=True):
        yield each._replace(group=context.kb.classes.iris[group])


class _Pairs:
    def __init__(self, context: Context) -> None:
        schema, evidence, overlaps = context.schema, context.evidence, context.overlaps
        self.siblings = siblings = Siblings(schema)
        terms = overlaps.term[context.kb.hierarchy.node[schema.representative]]
        ids, parent = terms[np.array([siblings.left, siblings.right])], terms[siblings.parent]
        self.sizes: Ids = evidence.sizes[ids]
        self.shared: Ids = cells(evidence.overlaps, *ids)
        smaller = self.sizes.min(axis=0)
        mixed: Mask = self.shared > STRAYS * smaller
        by_chance = self.sizes.prod(axis=0) / np.maximum(evidence.sizes[parent], 1)
        self.expected = self._expected(by_chance * ~siblings.overlap)
        clues = siblings.clues(no=mixed & ~siblings.disjoint)
        # That nobody in the data has two roles does not mean that nobody can.
        kinds = 1 - clues["people"]
        clues |= {
            "nothing to go on": clues["nothing to go on"] * (evidence.sizes[parent] == 0),
            "individuals": np.minimum(np.log10(1.0 + smaller), 2) * kinds,
            "expected overlap": np.minimum(np.log1p(self.expected / (1 + self.shared)), 4) * kinds,
            "overlap in the group": self._mixed_share(mixed, smaller > 0),
        }
        self.found = Candidates(context, Kind.DISJOINT, "disjoint", ids, clues)
        self.found.confidence *= 1 - _misplaced(context, siblings, self.sizes)
        best = siblings.likeliest(self.found.confidence)
        # An imported class is only a mapping for those that have a parent at home.
        home = overlaps.home[context.kb.hierarchy.node[terms]]
        at_home = schema.kb.hierarchy.node_parents @ home
        is_mapping = ~home[siblings.parent] & at_home[siblings.left] & at_home[siblings.right]
        # Members that only a domain or a range gives are no evidence, but they rule a pair out.
        ruled_out = (cells(context.counted.overlaps, *ids) > 0) & (smaller == 0)
        # A definition may cut across its siblings, and only many members can show that it does not.
        cutting = np.isin(ids, [*context.kb.defined]).sum(axis=0)
        cutting += clues["overlapping pairs in the group"] > 0
        ruled_out |= (cutting > 1) & (smaller < ENOUGH)
        self.best: Ids = best[~(mixed | is_mapping | ruled_out)[best]]
        self.ends = siblings.left[self.best], siblings.right[self.best]

    def reason(self, pair: int, counted: bool, from_schema: str) -> str:
        if not counted:
            return from_schema
        siblings, shared, expected = self.siblings, self.shared[pair], self.expected[pair]
        names = map(siblings.schema.name, (siblings.left[pair], siblings.right[pair]))
        sides = " and ".join(
            f"{x} ({n:,})" for x, n in zip(names, self.sizes[:, pair], strict=True)
        )
        reason = f"{sides} share {shared or 'no'} individual{'s' * int(shared != 1)}"
        if expected < 1:
            return f"{reason}, and are {from_schema}"
        return f"{reason}, where siblings of their size usually share about {expected:,.0f}"

    def _expected(self, by_chance: Floats) -> Floats:
        """The overlap if the two combined as freely as the other pairs in their group do."""
        parent, shared = self.siblings.parent, self.shared * (by_chance > 0)
        usual = shared.sum() / max(by_chance.sum(), 1)
        others, by_others = (np.bincount(parent, x)[parent] - x for x in (shared, by_chance))
        mixing = (others + _PRIOR_MEMBERS * usual) / (by_others + _PRIOR_MEMBERS)
        expected: Floats = by_chance * np.minimum(mixing, 1)
        return expected

    def _mixed_share(self, mixed: Mask, counted: Mask) -> Floats:
        parent = self.siblings.parent
        found: Floats = np.sqrt(np.bincount(parent, mixed) / (np.bincount(parent, counted) + 1))[
            parent
        ]
        return found


def _misplaced(context: Context, siblings: Siblings, sizes: Ids) -> Floats:
    """Per pair: the chance that they are siblings only because one lacks its parent."""
    schema, found = siblings.schema, np.zeros(len(siblings.left))
    ends, is_lost = np.array([siblings.left, siblings.right]), lost(schema)
    if not is_lost[ends].any():
        return found
    nodes = np.flatnonzero(is_lost)
    under = plausibilities(context.ranker, nodes)
    for own, other, size in zip(ends, ends[::-1], sizes, strict=True):
        if len(at := np.flatnonzero(is_lost[own])):
            chances = under[np.searchsorted(nodes, own[at]), other[at]]
            chance = confidence("placement", placement_clues(schema, own[at], chances))
            # With neither subclasses nor members, it waits for its place before anything else.
            is_bare = (lengths(schema.children)[own[at]] == 0) & (size[at] == 0)
            found[at] = np.maximum(found[at], np.where(is_bare, 1, chance))
    return found
