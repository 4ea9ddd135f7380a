"""All that the rules imply for the individuals, without letting one clash cause others.

An implied type that clashes with another type of the individual is refused, and so is an implied
identity between individuals whose types clash. Nothing follows from what is refused.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Ids, Mask, alike, lowest_connected, present
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.data_ranges import proof_of_membership
from axiomscore.reasoning.rules import (
    CLAIMED,
    CLASH,
    GIVEN,
    GROUP,
    MERGED,
    REFUSED,
    SAME,
    TYPE,
    UP,
    Rule,
    Rules,
)
from axiomscore.reasoning.saturation import Saturation
from axiomscore.reasoning.seeds import Seeds
from axiomscore.reasoning.stirred import Loose, Stirring
from axiomscore.reasoning.tables import (
    MAX_ROWS,
    Atom,
    Bindings,
    Table,
    TooLarge,
    join,
    join_new,
    kept,
    keys_of,
)
from axiomscore.reasoning.theory import TOP

_MOST_LOOSE = 10_000
_GIVEN = Atom(GIVEN, "x", "c")
_CLAIMING = Rule((_GIVEN, Atom(UP, "c", "t")), Atom(CLAIMED, "x", "t"))
_TYPING = _CLAIMING._replace(head=Atom(TYPE, "x", "t"))
_GROUPED = Atom(GROUP, "t", "g")
_APART = *_CLAIMING.body, _GROUPED, Atom(GROUP, "u", "g"), Atom(CLAIMED, "x", "u")


class TypeClashes(NamedTuple):
    """Columns. The row of `GIVEN` leads to `own`, which a group keeps apart from `other`."""

    node: Ids
    given: Ids
    own: Ids
    other: Ids
    """owl:Nothing if the given concept is empty by itself."""
    claim: Ids
    """The row of `CLAIMED` for the other."""
    group: Ids

    def take(self, rows: Ids | Mask) -> "TypeClashes":
        return TypeClashes(*(column[rows] for column in self))


class MergeClash(NamedTuple):
    claims: tuple[int, int]
    """Rows of `TYPE`, for two nodes that would be one."""
    group: int
    offered: Ids
    """The rows of `SAME` that may join them, beside those that were accepted."""


class Materialisation:
    def __init__(self, saturation: Saturation, seeds: Seeds) -> None:
        self._saturation, self._theory, self.seeds = saturation, saturation.theory, seeds
        self.tables: dict[Hashable, Table] = defaultdict(Table)
        self.root: Ids = np.arange(seeds.size, dtype=np.int32)
        """The node that stands for each, after merging."""
        self.accepted: Mask = np.zeros(0, dtype=bool)
        """Per row of `SAME`."""
        self.type_clashes: list[TypeClashes] = []
        self.merge_clashes: list[MergeClash] = []
        self.skipped: dict[Axiom, None] = {}
        """The axioms that imply too much to list."""
        self.undecided: dict[Axiom, None] = {}
        """The axioms that turn on a datatype or a value that is not understood."""
        self._seen: dict[object, list[int]] = {}
        self._closed: dict[int, set[int]] = {}
        self._seeded: set[int] = set()
        self._awake: Mask = np.zeros(seeds.size, dtype=bool)
        self.loose: Loose | None = None
        """Where they are very many, the clashing individuals that may not be in the tables."""
        self._sparing = True
        self._loaded: set[int] = set()
        self.run()

    def fork(self) -> "Materialisation":
        forked = copy(self)
        vars(forked).update(
            {k: copy(v) for k, v in vars(self).items() if isinstance(v, dict | list | set)}
        )
        return forked

    def clashing_since(self, earlier: "Materialisation") -> Ids:
        """The nodes of the clashes that are new in this fork."""
        tables = (x.since(earlier.tables[k].size)[0] for k, x in self.tables.items() if is_clash(k))
        merges = self.merge_clashes[len(earlier.merge_clashes) :]
        return np.concatenate([[self.tables[TYPE].row(x.claims[0])[0] for x in merges], *tables])

    def run(self) -> None:
        """Catch up with the theory."""
        seeds = self.seeds
        rules = Rules(self._theory, self._saturation.steps, seeds.used, seeds.values)
        self._looked_for = rules.looked_for
        for table, rows in rules.rows.items():
            if len(rows) > self.tables[table].size:
                left, right = np.array([each[:2] for each in rows]).T
                self._add(table, left, right, [each[2] for each in rows], np.arange(len(rows)))
        for role in sorted((rules.active & seeds.used) - self._loaded):
            seed, subjects, targets, origins = seeds.pairs(role)
            self._add(rules.asserted(role), subjects, targets, seed, origins)
        self._loaded |= rules.active
        self._close(sorted(seeds.given | self._closed.keys()))
        concepts = {x for x in seeds.given if self._closed[x]}
        stirring = Stirring(self._theory, seeds, rules, self._closed)
        woken, self.loose = stirring.tied | stirring.loose, None
        if self._sparing and np.count_nonzero(stirring.loose) > _MOST_LOOSE:
            woken, self.loose = stirring.tied, stirring.in_bulk()
        woken = woken & ~self._awake
        self._seed(concepts - self._seeded, self._awake)
        self._seed(concepts, woken)
        self._seeded, self._awake = self._seeded | concepts, self._awake | woken
        while True:
            self._admit(refusing=True)
            before = sum(table.size for table in self.tables.values())
            for rule in rules.all:
                self._apply(rule)
            self._merge()
            if before == sum(table.size for table in self.tables.values()):
                return

    def wake(self, nodes: Mask | None = None) -> None:
        """Put some of the loose ones in the tables, or all of them from now on."""
        self._sparing &= nodes is not None
        if self.loose:
            woken = self.loose.nodes & ~self._awake & (True if nodes is None else nodes)
            self._seed(self._seeded, woken)
            self._admit(refusing=True)
            self._awake, self.loose = self._awake | woken, None if nodes is None else self.loose

    def _seed(self, concepts: set[int], among: Mask) -> None:
        if concepts and among.any():
            for seed, nodes, found, origins in self.seeds.memberships(sorted(concepts), among):
                if seed.table == "relations" and not seed.column:
                    self._admit(refusing=False)
                self._add(GIVEN, nodes, found, seed, origins)

    def _add(self, table: Hashable, left: Ids, right: Ids, maker: Any, *origins: Ids) -> None:
        self.tables[table] = self.tables[table].plus(left, right, maker, np.array(origins))

    def _close(self, concepts: list[int]) -> None:
        self._saturation.work_out(concepts)
        rows = list[tuple[int, int]]()
        for concept in concepts:
            above = self._saturation.above[concept] & self._looked_for
            rows += [(concept, each) for each in above - self._closed.get(concept, set())]
            self._closed[concept] = above
        left, right = np.array(rows, dtype=np.int64).reshape(-1, 2).T
        self._add(UP, left, right, None, left)

    def _matches(self, key: object, body: tuple[Atom, ...], **how: Any) -> Iterator[Bindings]:
        sizes = [self.tables[atom.table].size for atom in body]
        seen, self._seen[key] = self._seen.get(key, [0] * len(body)), sizes
        if seen == sizes or not all(sizes):
            return iter(())
        return join_new(self.tables.copy(), body, seen, **how)

    def _apply(self, rule: Rule) -> None:
        try:
            if rule in (_CLAIMING, _TYPING):
                matches: Iterable[Bindings] = self._matches(rule, rule.body, in_steps=True)
            elif (matches := list(self._matches(rule, rule.body))) and rule.per is not None:
                matches = list(join_new(self.tables, rule.body, [0] * len(rule.body)))
        except TooLarge:
            if rule.cause is None:
                raise AxiomScoreError(
                    f"one rule implies over {MAX_ROWS:,} facts, the limit; try --no-inference"
                ) from None
            self.skipped[rule.cause] = None
            return
        table, left, right = rule.head
        for found in matches:
            if rule.data_range != TOP or (rule.per and is_clash(table)):
                found = kept(found, self._in_range(rule, found))
            if rule != _CLAIMING and any(atom.table == GIVEN for atom in rule.body):
                found = kept(
                    found, self.tables[REFUSED].find(found.get("old", found["x"]), found["c"]) < 0
                )
            premises = [found[at,] for at in range(len(rule.body))]
            if rule.per is None:
                first, second = (
                    np.full_like(premises[0], x) if isinstance(x, int) else found[x]
                    for x in (left, right)
                )
                self._add(table, first, second, rule, *premises)
            elif len(values := found[left]):
                groups = np.array([np.zeros_like(values), *(found[each] for each in rule.per)])
                order = np.lexsort([values, *groups])
                fresh = np.diff(groups[:, order], prepend=-1).any(axis=0)
                firsts = order[np.flatnonzero(fresh)[np.cumsum(fresh) - 1]]
                others, firsts = (each[values[order] != values[firsts]] for each in (order, firsts))
                first = found["x"][others] if is_clash(table) else values[firsts]
                both = [column[each] for each in (firsts, others) for column in premises]
                self._add(table, first, values[others], rule, *both, found["x"][others])

    def _in_range(self, rule: Rule, found: Bindings) -> Mask:
        """Per match: whether its value is known to be in the rule's data range."""
        ranges, concept = self._theory.data_ranges, rule.data_range
        test = proof_of_membership(ranges[concept] if concept else RDFS + "Literal")
        distinct, place = np.unique(found["y"], return_inverse=True)
        answers = np.array([test(self.seeds.literals[each]) for each in distinct.tolist()])[place]
        unknown = np.equal(answers, np.array(None))
        if rule.per and len(unknown):  # a single value breaks no limit
            unknown &= np.bincount(found["x"])[found["x"]] > 1
        if unknown.any():
            axioms = [rule.cause] if rule.cause else self._theory.ranging[rule.head.right]
            self.undecided |= dict.fromkeys(axioms)
        return answers.astype(bool)

    def _admit(self, refusing: bool) -> None:
        """Close the new rows of `GIVEN` upward, but for those that clash."""
        new = self.tables[GIVEN].since(self._seen.get(_CLAIMING, [0])[0])[1]
        self._close([each for each in present(new).tolist() if each not in self._closed])
        self._apply(_CLAIMING)
        bottom = self._theory.bottom
        for found in self._matches(_APART, _APART, unequal="tu", in_steps=True):
            self._refuse(found, refusing)
        for found in self._matches(bottom, (_GIVEN, Atom(UP, "c", bottom))):
            nothing = dict.fromkeys(("t", "u", "g", (4,)), found[bottom])
            self._refuse(found | nothing, refusing)
        self._apply(_TYPING)

    def _refuse(self, found: Bindings, refusing: bool) -> None:
        nodes, own, other = found["x"], found["t"], found["u"]
        pairs = keys_of(np.minimum(own, other), np.maximum(own, other))
        for rows in alike(pairs):
            self._add((CLASH, int(pairs[rows[0]])), nodes[rows], nodes[rows], None, nodes[rows])
        # A type that the individual has already is not to blame when a new one clashes with it.
        new = kept(found, (self.tables[TYPE].find(nodes, own) < 0) | (own == other))
        if len(new["x"]):
            self.type_clashes.append(
                TypeClashes(*(new[x].astype(np.int32) for x in ("x", (0,), "t", "u", (4,), "g")))
            )
            if refusing:
                self._add(REFUSED, new["x"], new["c"], None, new[0,])

    def _merge(self) -> None:
        """Judge the new rows of `SAME`: each alone, and then those that are left together."""
        start = len(self.accepted)
        if not (ends := self.root[self.tables[SAME].since(start)]).size:
            return
        self._admit(refusing=True)
        rows = np.flatnonzero(ends[0] != ends[1])
        for owner, claims, group in self._conflicts(np.tile(rows, 2), ends[:, rows].ravel()):
            self.merge_clashes.append(MergeClash(claims, group, np.array([start + owner])))
            ends[1, owner] = ends[0, owner]
        rows = np.flatnonzero(ends[0] != ends[1])
        lowest, nodes = lowest_connected(self.seeds.size, ends[:, rows].T), np.unique(ends[:, rows])
        for owner, claims, group in self._conflicts(lowest[nodes], nodes):
            inside = lowest[ends[0, rows]] == owner
            self.merge_clashes.append(MergeClash(claims, group, start + rows[inside]))
            rows = rows[~inside]
        self.accepted = np.append(self.accepted, np.isin(np.arange(ends.shape[1]), rows))
        lowest = lowest_connected(self.seeds.size, ends[:, rows].T)
        moved = nodes[lowest[nodes] != nodes]
        self._add(MERGED, moved, lowest[moved], MERGED, np.full_like(moved, len(self.accepted)))
        self.root = lowest[self.root]

    def _conflicts(self, owners: Ids, nodes: Ids) -> Iterator[tuple[int, tuple[int, int], int]]:
        """Each owner with two nodes whose types are disjoint: with the claims and their group."""
        body = Atom(TYPE, "x", "t"), _GROUPED
        found = join(self.tables, body, {"owner": owners, "x": nodes})
        if len(found["x"]):
            found = kept(found, np.lexsort([found[each] for each in ("t", "g", "owner")]))
            owner, group, concept, node = (np.diff(found[x]) != 0 for x in ("owner", "g", "t", "x"))
            places = np.flatnonzero(~owner & ~group & concept & node)
            for at in places[np.unique(found["owner"][places], return_index=True)[1]].tolist():
                first, second = found[0,][at : at + 2].tolist()
                yield int(found["owner"][at]), (first, second), int(found["g"][at])


def is_clash(table: Hashable) -> bool:
    return isinstance(table, tuple) and table[0] == CLASH
