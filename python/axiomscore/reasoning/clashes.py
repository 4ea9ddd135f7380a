"""The clashes among individuals, each traced back to the axioms and facts that cause it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Ids, Mask, alike, present
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.unscored import is_assertion, statement
from axiomscore.axioms.vocabulary import local_name
from axiomscore.reasoning.materialisation import Materialisation, MergeClash, TypeClashes, is_clash
from axiomscore.reasoning.proofs import Proofs
from axiomscore.reasoning.rules import CLAIMED, GIVEN, MERGED, SAME, TYPE, UP, Rule
from axiomscore.reasoning.saturation import Apart
from axiomscore.reasoning.seeds import Seed
from axiomscore.reasoning.stirred import Way
from axiomscore.reasoning.tables import Table
from axiomscore.reasoning.theory import Theory

Row = tuple[Hashable, int]


class Clash(NamedTuple):
    """Nodes with the same asserted types that clash in the same way."""

    blamed: Axiom
    """What implies a clashing type or identity; if nothing does, the axiom that is broken."""
    nodes: Ids
    chain: str
    causes: tuple[Axiom, ...]
    """For the first node."""
    apart: tuple[int, ...] = ()
    """In a clash of types: the two disjoint concepts, or owl:Nothing."""
    causes_at: Callable[[int], tuple[Axiom, ...]] | None = None
    """The causes for the node at a place, if there are several."""


class Breach(NamedTuple):
    """Clashes with one axiom to blame, before the work of tracing each."""

    blamed: Axiom
    nodes: Ids
    traced: Callable[[Mask], Iterable[Clash]]
    """Those of the nodes that are marked."""
    way: Way | None = None
    """How a loose individual would have such a clash."""


class Clashes:
    def __init__(self, done: Materialisation, theory: Theory, proofs: Proofs) -> None:
        self._done, self._theory, self._proofs = done, theory, proofs
        self._tables, self._seeds = done.tables, done.seeds

    def __iter__(self) -> Iterator[Clash]:
        yield from self._of_types(self._type_clashes)
        yield from map(self._of_merge, self._done.merge_clashes)
        for key, table in self._broken_rules():
            yield from self._of_rule(key, np.ones(table.size, dtype=bool))

    def clashing(self) -> Ids:
        """The nodes of all clashes, or of one side of each that is about merging."""
        merges = [self._tables[TYPE].row(x.claims[0])[0] for x in self._done.merge_clashes]
        tables = (table.since()[0] for _, table in self._broken_rules())
        return present(np.concatenate([self._type_clashes.node, np.array(merges, int), *tables]))

    def breaches(self) -> Iterator[Breach]:
        """The same clashes, in far fewer groups."""
        all_, given = self._type_clashes, self._tables[GIVEN]
        batch = np.searchsorted([start for start, *_ in given.batches], all_.given, "right") - 1
        makers = [maker for _, maker, _ in given.batches]
        made = np.array([makers.index(maker) for maker in makers], int)[batch]
        # An asserted type blames what it breaks, whichever type it is.
        detail = self._given[all_.given] + 1
        for at, (start, maker, origins) in enumerate(given.batches):
            rows: Ids = np.flatnonzero(batch == at)
            if maker == Seed("type"):
                detail[rows] *= all_.own[rows] == self._theory.bottom
            elif isinstance(maker, Rule) and maker.body[0].table == "meet":
                detail[rows] = origins[0, all_.given[rows] - start]
        for rows in alike(made, detail, all_.own, all_.other):
            same, maker = all_.take(rows), makers[batch[rows[0]]]
            (first,) = self._of_types(same.take(np.arange(1)))
            _, fact, own, other, *_ = (int(column[0]) for column in same)
            way = (
                (int(self._given[fact]), -own)
                if detail[rows[0]]
                else (min(own, other), max(own, other))
            )
            traced = partial(self._of_some, same)
            yield Breach(first.blamed, same.node, traced, way if isinstance(maker, Seed) else None)
        yield from map(whole, map(self._of_merge, self._done.merge_clashes))
        for key, table in self._broken_rules():
            yield Breach(table.batches[0][1].cause, table.since()[0], partial(self._of_rule, key))

    @cached_property
    def _type_clashes(self) -> TypeClashes:
        nothing = TypeClashes(*[np.zeros(0, np.int32)] * len(TypeClashes._fields))
        all_ = TypeClashes(
            *map(np.concatenate, zip(nothing, *self._done.type_clashes, strict=True))
        )
        # A concept under two disjoint ones is reported with those.
        is_empty = all_.own == self._theory.bottom
        if is_empty.any():
            return all_.take(~(is_empty & np.isin(all_.given, all_.given[~is_empty])))
        return all_

    @cached_property
    def _given(self) -> Ids:
        concepts: Ids = self._tables[GIVEN].since()[1].astype(np.int32)
        return concepts

    def _broken_rules(self) -> list[tuple[Hashable, Table]]:
        return [
            (k, x) for k, x in self._tables.items() if is_clash(k) and x.size and x.batches[0][1]
        ]

    def _of_rule(self, key: Hashable, marked: Mask) -> Iterator[Clash]:
        nodes, rule = self._tables[key].since()[0], self._tables[key].batches[0][1]
        chosen = np.flatnonzero(marked)
        for places in alike(self._seeds.set_of[nodes[chosen]]):
            causes = partial(self._of_row, key, rows := chosen[places])
            yield Clash(rule.cause, nodes[rows], self._broken(rule), causes(0), (), causes)

    def _of_some(self, all_: TypeClashes, marked: Mask) -> Iterator[Clash]:
        return self._of_types(all_.take(marked))

    def _of_row(self, table: Hashable, rows: Ids, at: int) -> tuple[Axiom, ...]:
        return self._causes([(table, int(rows[at]))])

    def _of_types(self, all_: TypeClashes) -> Iterator[Clash]:
        given = self._given[all_.given]
        for rows in alike(self._seeds.set_of[all_.node], given, all_.own, all_.other):
            same = all_.take(rows)
            broken = self._constraint(*(int(x[0]) for x in (same.group, same.own, same.other)))
            found = self._of_sides(sides := self._sides(same, 0), broken, same.node)
            causes = partial(self._of_place, same, broken)
            yield found._replace(apart=tuple(goal for _, goal in sides), causes_at=causes)

    def _sides(self, clashes: TypeClashes, at: int) -> list[tuple[int, int]]:
        _, fact, own, other, claim, _ = (int(column[at]) for column in clashes)
        if own == self._theory.bottom:
            return [(fact, own)]
        return [(fact, own), (self._tables[CLAIMED].origin(claim)[1][0], other)]

    def _of_place(self, clashes: TypeClashes, broken: list[Axiom], at: int) -> tuple[Axiom, ...]:
        return self._of_sides(self._sides(clashes, at), broken, clashes.node).causes

    def _of_sides(self, sides: list[tuple[int, int]], broken: list[Axiom], nodes: Ids) -> Clash:
        """Each side is a row of `GIVEN` and the concept that it leads to, the newer first."""
        proofs, concepts = self._proofs, [self._tables[GIVEN].row(fact)[1] for fact, _ in sides]
        ends = [(concept, goal) for concept, (_, goal) in zip(concepts, sides, strict=True)]
        above = [each for end in ends for each in proofs.causes(*end)]
        causes = tuple(
            dict.fromkeys([*self._causes([(GIVEN, x) for x, _ in sides]), *above, *broken[-1:]])
        )
        maker = self._tables[GIVEN].origin(sides[0][0])[0]
        if isinstance(maker, Seed):
            asserted = maker.table in ("type", "nominal")
        else:  # a type that came with a merge is as good as asserted
            asserted = maker.body[0].table == MERGED
        own = self._causes([(GIVEN, sides[0][0])], deep=False) + tuple(proofs.causes(*ends[0]))
        implying = [] if asserted and broken else [x for x in own if not _is_about_roles(x)]
        if not asserted:
            implying = [x for x in implying if not is_assertion(x) or x.kind == "ClassAssertion"]
        climbs = [proofs.climb(*end) for end in sorted(ends, key=lambda end: end[1])]
        if not broken and isinstance(why := proofs.why(climbs[0][-2:][0], climbs[0][-1]), Apart):
            climbs = [climbs[0][:-2] + proofs.climb(climbs[0][-2], x) for x in why[:2]]
        words = [proofs.spell(climb) or "a class expression" for climb in climbs]
        chain = ", but ".join(words)
        if not words[1:] and climbs[0][0] in proofs.individuals:
            chain = "it is asserted to be in a class that can have no member"
        elif not words[1:] and climbs[0][0] < self._theory.first_part:
            chain += ", which can have no member"
        blamed = [*implying, *broken, *causes][0]
        return Clash(blamed, nodes, chain, causes)

    def _constraint(self, group: int, first: int, second: int) -> list[Axiom]:
        """The axiom that keeps two concepts apart: first as it is best shown, last as stated."""
        theory = self._theory
        if first == theory.bottom or (cause := theory.groups[group].cause) is None:
            return []
        if max(first, second) < theory.bottom:
            return [theory.signature.axiom(Kind.DISJOINT, *sorted((first, second))), cause]
        if cause.kind == "DifferentIndividuals":
            return [
                statement(
                    cause.kind, *sorted(map(self._proofs.individuals.__getitem__, (first, second)))
                )
            ]
        return [cause]

    def _of_merge(self, clash: MergeClash) -> Clash:
        claims = [self._tables[TYPE].row(claim) for claim in clash.claims]
        (first, own), (second, other) = claims
        path = self._path(first, second, int(clash.offered.max()) + 1, clash.offered.tolist())
        rule, origins = self._tables[SAME].origin(max(path))
        rows: list[Row] = [*((SAME, x) for x in path), *((TYPE, x) for x in clash.claims)]
        causes = *self._causes(rows), *self._constraint(clash.group, own, other)[-1:]
        names = " and ".join(local_name(self._seeds.name(node)) for node, _ in claims)
        types = " and ".join(self._proofs.name(x) or "a class expression" for x in (own, other))
        apart = "they are different" if own in self._proofs.individuals else f"{types} are disjoint"
        return Clash(
            rule.cause, np.array(origins[-1:]), f"{names} would be one, but {apart}", causes
        )

    def _broken(self, rule: Rule) -> str:
        roles, label = self._theory.roles, self._theory.signature.label
        keys = (atom.table for atom in rule.body if isinstance(atom.table, tuple))
        first, *second = (label(roles.iris[key[1]]) for key in keys)
        if not second:
            return f"several values of {first}"
        if second == [first]:
            return f"{first} relates them to an individual both ways"
        return f"{first} and {second[0]} relate them to the same individual"

    def _causes(self, rows: Sequence[Row], deep: bool = True) -> tuple[Axiom, ...]:
        """Unless `deep`, only the axioms of the last step."""
        found: list[Axiom | None] = []
        waiting, seen = list(rows[::-1]), set[Row]()
        while waiting:
            if (place := waiting.pop()) in seen:
                continue
            seen.add(place)
            key, number = place
            maker, origins = self._tables[key].origin(number)
            left, right = self._tables[key].row(number)
            if key == UP:
                found += self._proofs.causes(left, right)
            elif key == MERGED:
                waiting += [(SAME, edge) for edge in self._path(left, right, origins[0])]
            elif isinstance(maker, Seed):
                found += self._seeds.statements(maker, origins[0], right) * deep
            elif isinstance(maker, Rule):
                found += self._theory.roles.why(*maker.climb) if maker.climb else [maker.cause]
                tables = [atom.table for atom in maker.body] * (1 + (maker.per is not None))
                premises = zip(tables, origins, strict=False)
                waiting += [each for each in premises if deep or each[0] == "meet"][::-1]
            else:
                found += cause if isinstance(cause := maker[origins[0]], list) else [cause]
        return tuple(dict.fromkeys(filter(None, found)))

    def _path(self, start: int, goal: int, before: int, offered: Sequence[int] = ()) -> list[int]:
        """The fewest rows of `SAME` that join two nodes."""
        came: dict[int, tuple[int, int]] = {start: (start, -1)}
        waiting, extra, path = [start], set(offered), []
        for node in waiting:
            for other, edge in self._neighbours[node] if goal not in came else ():
                usable = edge < before and (self._done.accepted[edge] or edge in extra)
                if usable and other not in came:
                    came[other] = node, edge
                    waiting.append(other)
        while goal != start:
            goal, edge = came[goal]
            path.append(edge)
        return path

    @cached_property
    def _neighbours(self) -> dict[int, list[tuple[int, int]]]:
        neighbours = defaultdict(list)
        for edge, (left, right) in enumerate(self._tables[SAME].since().T.tolist()):
            neighbours[left].append((right, edge))
            neighbours[right].append((left, edge))
        return neighbours


def whole(clash: Clash) -> Breach:
    return Breach(clash.blamed, clash.nodes, lambda marked: [clash] * bool(marked.all()))


def _is_about_roles(axiom: Axiom) -> bool:
    return (
        axiom.kind.endswith(("PropertyOf", "Properties", "Property"))
        and "Irreflexive" not in axiom.kind
    )
