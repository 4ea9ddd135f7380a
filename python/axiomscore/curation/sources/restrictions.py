"""Restrictions that the members of a class have in common, and definitions made of them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, Sparse, row
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import THING, Axiom, Expression, Op, Term, parts_of, renamed
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import MOSTLY, share
from axiomscore.evidence.exact import count_axioms
from axiomscore.evidence.normal import normalise
from axiomscore.ontology.statements import is_blank
from axiomscore.prediction.confidence import confidence
from axiomscore.prediction.schema.words import words
from axiomscore.scoring.scorer import ENOUGH

KINDS = Kind.SUBCLASS, Kind.EQUIVALENT
_FEW = 3
"""A greater count that all members share is more likely an accident of the data than a rule."""


class _Mined(NamedTuple):
    axiom: Axiom
    reason: str
    clues: dict[str, float]


def propose(context: Context, request: Request) -> Iterator[Finding]:
    if not (request.expressions and context.evidence.local):
        return
    mined = [x for x in context.once(_mine) if x.axiom.kind is request.kind]
    chances = [float(confidence("restriction", each.clues)) for each in mined]
    kept = [
        (x, chance) for x, chance in zip(mined, chances, strict=True) if chance >= request.floor
    ]
    counts = count_axioms(context.counted, [each.axiom for each, _ in kept])
    for at, ((axiom, reason, clues), chance) in enumerate(kept):
        if not counts.score[at] > axiom.kind.acceptance:
            continue
        yield proposal(
            axiom,
            reason,
            chance,
            Source.EXACT,
            score=float(counts.score[at]),
            support=int(counts.support[at]),
            counterexamples=int(counts.counterexamples[at]),
            clues=("restriction", clues),
        )


def _mine(context: Context) -> list[_Mined]:
    usable, spoken = context.kb.properties.usable, dict[object, set[int]]()
    ids = context.kb.classes.ids
    for axiom in context.kb.logical_axioms:
        for owner in () if axiom.is_atomic else (x for x in axiom.operands if x in ids):
            for part in (x for x in parts_of(axiom) if isinstance(x, Expression)):
                for name in part.args[:2]:
                    spoken.setdefault(name, set()).add(ids[str(owner)])
    used = (x for x in context.evidence.population.used.tolist() if usable[x])
    iris = context.kb.properties.iris
    mined = [
        x for each in used for x in _Property(context, each, spoken.get(iris[each], set())).mine()
    ]
    implied = {x for each in mined for x in _by_other_properties(context, each.axiom)}
    return [each for each in mined if each.axiom not in implied]


def _by_other_properties(context: Context, axiom: Axiom) -> Iterator[Axiom]:
    """What has a value has it by the wider properties too; a limit holds of the narrower ones."""
    terms, hierarchy = context.kb.properties, context.kb.property_logic.hierarchy
    parts = [x for x in parts_of(axiom) if isinstance(x, Expression)]
    own = next(x for x in parts[-1].args if x in terms.ids)
    node = hierarchy.node[term := terms.ids[str(own)]]
    table = (
        hierarchy.node_descendants
        if parts[-1].op in (Op.ONLY, Op.MAX)
        else hierarchy.node_ancestors
    )
    for other in hierarchy.members[row(table, node)].indices.tolist():
        if (parts[-1].op is not Op.EXACTLY and hierarchy.node[other] != node) or (
            hierarchy.node[other] == node and other > term
        ):
            yield renamed(axiom, {str(own): terms.iris[other]})


class _Property:
    """Counts by node. `spoken` are the classes that the authors have restricted it for."""

    def __init__(self, context: Context, term: int, spoken: set[int]) -> None:
        self._context, self._overlaps = context, context.overlaps
        population, overlaps = context.evidence.population, context.overlaps
        self._iri, self._term = context.kb.properties.iris[term], term
        self._name = context.kb.properties.label(self._iri)
        self._spoken = set(overlaps.hierarchy.node[[*spoken]].tolist())
        relation = population.relation(term)
        subjects = np.flatnonzero(np.diff(relation.indptr))
        self._links: Sparse = relation[subjects].astype(np.int32)
        self._degrees = np.diff(self._links.indptr)
        self._types: Sparse = (
            overlaps.closed[population.set_of[subjects]].T.tocsr().astype(np.int32)
        )
        """Node × subject."""
        self._users: Ids = self._types.sum(axis=1)

    def mine(self) -> Iterator[_Mined]:
        overlaps = self._overlaps
        for node in (np.flatnonzero(self._users[1:] >= ENOUGH) + 1).tolist():
            above = row(overlaps.hierarchy.node_ancestors, node).tolist()
            if self._spoken.isdisjoint(above):
                wider = self._wider(node)
                yield from self._definition(node)
                yield from self._some(node, wider)
                yield from self._only(node, wider)
                yield from self._counted(node, wider)

    def _wider(self, node: int) -> Ids:
        """Its parents, and the other classes that hold all its members and more, or come first."""
        overlaps, sizes = self._overlaps, self._overlaps.sizes
        shared = overlaps.table[[node]].tocoo()
        holders = shared.col[(shared.data == sizes[node]) & (shared.col != node)]
        is_below = np.isin(holders, overlaps.below(node))
        found: Ids = holders[~is_below & ((sizes[holders] > sizes[node]) | (holders < node))]
        return found

    def _some(self, node: int, wider: Ids) -> Iterator[_Mined]:
        sizes, names = self._overlaps.sizes, self._context.evidence.population.names
        if self._users[node] < MOSTLY * sizes[node]:
            return
        wider = wider[wider > 0]
        for op, table in ((Op.VALUE, self._values), (Op.SOME, self._somes)):
            own = table[[node]].tocoo()
            fillers = own.col[own.data >= max(MOSTLY * sizes[node], self._users[node])]
            fillers = (
                [x for x in fillers.tolist() if not is_blank(names[x])]
                if op is Op.VALUE
                else self._narrowest(fillers)
            )
            for filler in fillers:
                count, theirs = int(self._users[node]), table[wider][:, [filler]].toarray()[:, 0]
                target = names[filler] if op is Op.VALUE else self._class(filler)
                term = Expression(op, (self._iri, target))
                what = f"{share(count, sizes[node])} {self._members(node)} have such a value"
                if not (theirs >= MOSTLY * sizes[wider]).any():
                    lead = 1 - max(theirs / sizes[wider], default=0.5)
                    clues = {
                        "value" if op is Op.VALUE else "some": 1,
                        "unlike its parents": lead,
                        "unconfirmed": 1 - count / sizes[node],
                    }
                    yield self._found(Kind.SUBCLASS, node, term, what, count, clues)
            if fillers:  # a class of the value would say less
                return

    def _definition(self, node: int) -> Iterator[_Mined]:
        """A parent whose other members all lack a restriction. The widest filler says least."""
        overlaps, sizes = self._overlaps, self._overlaps.sizes
        count, genera = int(sizes[node]), row(overlaps.hierarchy.node_parents, node)
        if self._users[node] < count or overlaps.term[node] in self._context.kb.defined:
            return
        names = self._context.evidence.population.names
        for genus in genera[(sizes[genera] >= count + ENOUGH) & (genera > 0)].tolist():
            for op, table in ((Op.SOME, self._somes), (Op.VALUE, self._values)):
                fillers = np.flatnonzero(
                    (table[[node, genus]].toarray() == count).all(axis=0)
                ).tolist()
                targets = [self._class(x) if op is Op.SOME else names[x] for x in fillers]
                targets = [x for x in targets if not is_blank(x) and x != self._class(node)]
                if targets:
                    rest, term = sizes[genus] - count, Expression(op, (self._iri, targets[0]))
                    reason = f"all {count:,} {self._members(node)} meet it, and none of the other "
                    reason += f"{rest:,} {self._members(genus)}"
                    body = normalise(Expression(Op.AND, (self._class(genus), term)))
                    clues = {
                        "definition": 1.0,
                        "value": op is Op.VALUE,
                        "any filler": targets[0] == THING,
                    }
                    yield self._found(Kind.EQUIVALENT, node, body, reason, min(count, rest), clues)
                    return

    def _only(self, node: int, wider: Ids) -> Iterator[_Mined]:
        """Unless the same holds of a wider class, or of all subjects, which would be a range."""
        own, count = self._onlys[[node]].tocoo(), int(self._users[node])
        above = self._context.knowledge.saturation.of(
            self._context.knowledge.theory.subjects(2 * self._term + 1)
        )
        for filler in self._narrowest(own.col[(own.data == count) & (own.col > 0)]):
            shares = self._onlys[wider][:, [filler]].toarray()[:, 0] / self._users[wider]
            if filler and not (shares >= MOSTLY).any() and self._overlaps.term[filler] not in above:
                reason = f"all {count:,} {self._members(node)} with {self._name} keep to it"
                clues = {"only": 1, "unlike its parents": 1 - max(shares, default=0.5)}
                yield self._found(
                    Kind.SUBCLASS,
                    node,
                    Expression(Op.ONLY, (self._iri, self._class(filler))),
                    reason,
                    count,
                    clues,
                )

    def _counted(self, node: int, wider: Ids) -> Iterator[_Mined]:
        """One that all subjects share, of a single value, would make the property functional."""
        degrees, count = self._degrees[row(self._types, node)], int(self._users[node])
        least, most = int(degrees.min()) * (count == self._overlaps.sizes[node]), int(degrees.max())
        others = [self._degrees[row(self._types, each)] for each in wider.tolist()]
        complete = self._users[wider] == self._overlaps.sizes[wider]
        is_limit = (
            most <= _FEW
            and (most == 1 or least == most)
            and all(x.max() > most for x, y in zip(others, wider, strict=True) if y or most == 1)
        )
        is_floor = 1 < least <= _FEW and not any(
            y and x.min() >= least for x, y in zip(others, complete & (wider > 0), strict=True)
        )
        if is_limit or is_floor:
            op = Op.EXACTLY if is_limit and is_floor else Op.MAX if is_limit else Op.MIN
            number, bound = (
                (most, "at most")
                if op is Op.MAX
                else (least, "exactly" if is_limit else "at least")
            )
            reason = f"all {count:,} {self._members(node)} with {self._name} have {bound} {number}"
            clues = {bound: 1, "without a value": 1 - count / self._overlaps.sizes[node]}
            yield self._found(
                Kind.SUBCLASS,
                node,
                Expression(op, (int(number), self._iri, THING)),
                reason,
                count,
                clues,
            )

    def _found(
        self, kind: Kind, node: int, term: Term, reason: str, count: int, clues: dict[str, float]
    ) -> _Mined:
        clues |= {
            "uses": np.log10(count),
            "unseen subclasses": np.log1p(self._overlaps.unseen(node)),
        }
        # A class that is named after the property or the filler is likelier to be about it.
        label = self._context.kb.signature.label
        used = {
            x
            for part in parts_of(term)
            if isinstance(part, str) and part != self._class(node)
            for x in words(label(part))
        }
        genus = {
            x
            for each in row(self._overlaps.hierarchy.node_parents, node)
            for x in words(self._overlaps.name(each))
        }
        clues["named after it"] = bool((used - genus) & {*words(self._overlaps.name(node))})
        return _Mined(Axiom(kind, (self._class(node), term)), reason, clues)

    def _narrowest(self, nodes: Ids) -> list[int]:
        """The one with the fewest members. Another is seldom needed, and would crowd the list."""
        usable = self._context.kb.classes.usable[self._overlaps.term[nodes]] | (nodes == 0)
        return sorted(nodes[usable].tolist(), key=lambda x: (self._overlaps.sizes[x], -x))[:1]

    def _members(self, node: int) -> str:
        return f"individuals of {self._overlaps.name(node)}"

    def _class(self, node: int) -> str:
        return self._context.kb.classes.iris[int(self._overlaps.term[node])]

    @cached_property
    def _inside(self) -> Sparse:
        """Subject × node: how many of its successors are members. One without a type is a Thing."""
        population = self._context.evidence.population
        targets, place = np.unique(self._links.indices, return_inverse=True)
        links = csr_array(
            (self._links.data, place, self._links.indptr), (len(self._degrees), len(targets))
        )
        return links @ self._overlaps.closed[population.set_of[targets]].astype(np.int32)

    @cached_property
    def _values(self) -> Sparse:
        return self._types @ self._links

    @cached_property
    def _somes(self) -> Sparse:
        return self._types @ (self._inside > 0)

    @cached_property
    def _onlys(self) -> Sparse:
        inside = self._inside.copy()
        inside.data = inside.data == np.repeat(self._degrees, np.diff(inside.indptr))
        return self._types @ inside
