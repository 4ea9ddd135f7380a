"""Terms that come out as one though nobody said so: by a cycle, a shared definition, or logic."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from scipy.sparse.csgraph import connected_components

from axiomscore.arrays import Ids, incidence, lowest_connected
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.phrases import phrase
from axiomscore.axioms.terms import Axiom, Expression
from axiomscore.axioms.vocabulary import namespace_of
from axiomscore.curation.changes import listing
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault
from axiomscore.evidence.normal import normalise

T = TypeVar("T")
_SAME = {Kind.SUBCLASS: Kind.EQUIVALENT, Kind.SUBPROPERTY: Kind.EQUIVALENT_PROPERTIES}


def check(context: Context) -> Iterator[Finding]:
    explained, repeated = [], list[set[Axiom]]()
    for members, found in (*_cycles(context), *_shared_definitions(context)):
        explained += [(members[0], each) for each in members if found.axiom.kind is Kind.EQUIVALENT]
        repeated += [{*found.causes}] * (found.standing is Standing.SAME_DEFINITION)
        yield found
    yield from _entailed(context, explained, repeated)


def _cycles(context: Context) -> Iterator[tuple[list[int], Finding]]:
    kb = context.kb
    for kind, edges in kb.stated.items():
        terms, own = kb.signature.of(kind.sorts[0]), context.scope.own[kind.sorts[0]]
        edges, same = edges[edges.all(axis=1)], lowest_connected(len(terms), kb.axioms(_SAME[kind]))
        part = _strong_parts(edges, len(terms))
        inside = edges[part[edges[:, 0]] == part[edges[:, 1]]]
        for loop in _groups((part[a], (a, b)) for a, b in inside.tolist()):
            members = sorted({a for a, _ in loop})
            if len({*same[members]}) == 1 or not own[members].any():
                continue
            names = [terms.label(terms.iris[each]) for each in members]
            backward = _backward(dict(zip(members, names, strict=True)), loop, edges)
            yield (
                members,
                _about(
                    context,
                    _SAME[kind],
                    members,
                    Standing.CYCLE,
                    f"{listing(names)} form a cycle, which makes them one {kind.sorts[0]}",
                    causes=tuple(context.axiom(kind, *edge) for edge in loop),
                    remove=tuple(context.axiom(kind, *edge) for edge in backward),
                ),
            )


def _strong_parts(edges: Ids, size: int) -> Ids:
    graph = incidence(edges[:, 0], edges[:, 1], (size, size))
    found: Ids = connected_components(graph, connection="strong")[1]
    return found


def _backward(
    names: dict[int, str], loop: list[tuple[int, int]], edges: Ids
) -> list[tuple[int, int]]:
    """The edges that leave the most general term, if one stands out and that breaks the cycle."""
    words = {term: set(name.casefold().split()) for term, name in names.items()}
    children = np.bincount(edges[:, 1])
    breadth = {x: (sum(words[x] < words[a] for a, b in loop if b == x), children[x]) for x in names}
    *_, second, top = sorted(names, key=breadth.__getitem__)
    rest = np.array([edge for edge in loop if edge[0] != top])
    part = _strong_parts(rest, rest.max() + 1)
    is_broken = (part[rest[:, 0]] != part[rest[:, 1]]).all()
    return [x for x in loop if x[0] == top] if is_broken and breadth[top] > breadth[second] else []


def _shared_definitions(context: Context) -> Iterator[tuple[list[int], Finding]]:
    kb, own = context.kb, context.scope.own[Sort.CLASS]
    ids, same = kb.classes.ids, lowest_connected(len(kb.classes), kb.axioms(Kind.EQUIVALENT))
    definitions = [
        (normalise(body), (ids[name], axiom, body))
        for axiom in kb.logical_axioms
        if axiom.kind is Kind.EQUIVALENT and len(axiom.operands) == 2
        for name, body in (axiom.operands, axiom.operands[::-1])
        if isinstance(body, Expression) and isinstance(name, str) and own[ids.get(name, 0)]
    ]
    for group in _groups(definitions):
        members = sorted({term for term, _, _ in group})
        if len({*same[members]}) > 1:
            names = listing(kb.classes.label(kb.classes.iris[each]) for each in members)
            reason = f"{names} have the same definition, {phrase(group[0][2], kb.signature.name)}"
            causes = tuple(axiom for _, axiom, _ in group)
            yield (
                members,
                _about(
                    context,
                    Kind.EQUIVALENT,
                    members,
                    Standing.SAME_DEFINITION,
                    reason,
                    causes=causes,
                ),
            )


def _entailed(
    context: Context, explained: list[tuple[int, int]], repeated: list[set[Axiom]]
) -> Iterator[Finding]:
    """Two classes that are each mapped to one outside class were not meant to be each other."""
    kb, scope, knowledge = context.kb, context.scope, context.knowledge
    iris, above = kb.classes.iris, knowledge.saturation.of
    own = scope.own[Sort.CLASS] & scope.home[Sort.CLASS]
    # A class under another has more above it, unless the two are equivalent.
    sizes = {
        x: len(above(x))
        for x in np.flatnonzero(own).tolist()
        if knowledge.theory.bottom not in above(x)
    }
    lowest = ((min(y for y in above(x) if sizes.get(y) == size), x) for x, size in sizes.items())
    groups = [each for each in _groups(lowest) if each[1:]]
    if scope.bases == ("",):
        groups = [x for each in groups for x in _groups((namespace_of(iris[y]), y) for y in each)]
    label = np.full(len(iris), -1)
    for number, members in enumerate(groups):
        label[members] = number
    said = np.vstack([kb.axioms(Kind.EQUIVALENT), np.array(explained, np.int64).reshape(-1, 2)])
    same = lowest_connected(
        len(iris), said[(label[said] >= 0).all(axis=1) & (np.diff(label[said]) == 0)[:, 0]]
    )
    for members in groups:
        if (apart := [each[0] for each in _groups((same[x], x) for x in members)])[1:]:
            ways = (way for pair in combinations(apart[:3], 2) for way in (pair, pair[::-1]))
            causes = tuple(dict.fromkeys(x for way in ways for x in knowledge.proofs.causes(*way)))
            names = listing(kb.classes.label(iris[each]) for each in apart)
            reason = f"{names} are equivalent, though no axiom says so"
            causes, standing = (
                knowledge.stated(causes, knowledge.reasoner.task()),
                Standing.EQUIVALENT,
            )
            if any(len(each.intersection(causes)) > 1 for each in repeated):
                standing = Standing.SAME_DEFINITION
                reason = f"{names} are equivalent, through two classes that have one definition"
            route = knowledge.proofs.climb(*apart[:2])
            if via := [x for x in route if x < len(iris) and not own[x]]:
                reason += f": they are the same as {kb.classes.label(iris[via[0]])}"
            yield _about(context, Kind.EQUIVALENT, apart, standing, reason, causes=causes)


def _about(
    context: Context,
    kind: Kind,
    members: Sequence[int],
    standing: Standing,
    reason: str,
    **fields: tuple[Axiom, ...],
) -> Finding:
    """One row stands for the whole group, under the first two."""
    iris = context.kb.signature.of(kind.sorts[0]).iris
    axiom = context.axiom(kind, *members[:2])
    return fault(axiom, standing, reason, (iris[each] for each in members), **fields)


def _groups(keyed: Iterable[tuple[Hashable, T]]) -> list[list[T]]:
    found = defaultdict(list)
    for key, each in keyed:
        found[key].append(each)
    return list(found.values())
