"""The individuals that speak against an axiom, grouped by their asserted types."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import zip_longest
from urllib.parse import unquote

import numpy as np

from axiomscore.arrays import Ids, alike, distinct, row
from axiomscore.axioms.decisions import digest
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import local_name
from axiomscore.curation.finding import UNTRACED, Finding, Standing, Violators
from axiomscore.curation.repair.culprits import Culprits
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.packed import taken
from axiomscore.ontology.statements import is_blank
from axiomscore.reasoning.clashes import Clash
from axiomscore.reasoning.implied import by_preference
from axiomscore.reasoning.knowledge import Knowledge


class Naming:
    """Makes groups of violators, naming all that have a name."""

    def __init__(self, knowledge: Knowledge, evidence: Evidence) -> None:
        self._knowledge, self._evidence = knowledge, evidence

    def in_both(self, left: int, right: int) -> Iterator[tuple[int, list[list[int]]]]:
        """The type sets that lie in two classes, each with its shortest climbs to them."""
        types, proofs, above = (
            self._evidence.types,
            self._knowledge.proofs,
            self._knowledge.saturation.of,
        )
        for type_set in np.intersect1d(types.sets_of(left), types.sets_of(right)).tolist():
            if types.weights[type_set]:
                own = [
                    x
                    for x in row(types.asserted, type_set).tolist()
                    if x < len(self._evidence.sizes)
                ]
                climbs = (
                    [proofs.climb(x, side) for x in own or [0] if side in above(x)]
                    for side in (left, right)
                )
                yield type_set, [min(each, key=len) for each in climbs]

    def whole_sets(self, sets: Iterable[tuple[int, list[list[int]]]]) -> tuple[Violators, ...]:
        evidence = self._evidence
        return largest_first(
            Violators(
                _types(evidence, type_set),
                int(evidence.types.weights[type_set]),
                tuple(evidence.members(type_set)),
                ", but ".join(map(self._knowledge.proofs.spell, climbs)),
            )
            for type_set, climbs in sets
        )

    def of_clashes(
        self, clashes: Sequence[Clash], rest: Ids, culprits: Culprits
    ) -> tuple[Violators, ...]:
        """A node goes with the first clash that it is in. The `rest` have not been traced."""
        seeds, root = self._knowledge.data.seeds, self._knowledge.data.root
        all_ = np.concatenate([*(each.nodes for each in clashes), rest])
        owner = np.repeat(
            np.arange(len(clashes) + 1), [*(len(x.nodes) for x in clashes), len(rest)]
        )
        nodes, first = np.unique(all_, return_index=True)
        is_own = root[nodes] == nodes
        is_own[~is_own] = ~np.isin(root[nodes[~is_own]], nodes)
        nodes, owner = nodes[is_own], owner[first[is_own]]
        groups = defaultdict[tuple[tuple[str, ...], str], list[Ids]](list)
        for places in alike(owner):
            own = nodes[places]
            if (at := owner[places[0]]) == len(clashes):
                groups[(), UNTRACED].append(own)
                continue
            has_names = seeds.has_names[own]
            for same in filter(len, (own[~has_names], *own[has_names, None])):
                sets = distinct(seeds.set_of[seeds.members_of(same)]).tolist()
                types = {iri for each in sets for iri in _types(self._evidence.stated, each)}
                groups[tuple(sorted(types)), clashes[at].chain].append(same)
        return largest_first(
            self._group(*k, np.concatenate(x), culprits) for k, x in groups.items()
        )

    def _group(
        self, types: tuple[str, ...], chain: str, nodes: Ids, culprits: Culprits
    ) -> Violators:
        seeds, total = (
            self._knowledge.data.seeds,
            int(self._knowledge.data.seeds.weights(nodes).sum()),
        )
        has_names = seeds.has_names[nodes]
        chosen = [
            min(seeds.members(x).tolist(), key=lambda each: by_preference(seeds.name(each)))
            for x in nodes[has_names].tolist()
        ]
        members = np.sort(np.append(seeds.members_of(nodes[~has_names]), np.array(chosen, int)))
        members, counted = np.split(members, [np.searchsorted(members, len(seeds.names))])
        names = taken(seeds.names, members)
        if len(counted) or isinstance(names, list):
            named = dict(zip(names, members.tolist(), strict=True))
            for each in counted.tolist():  # an endpoint has more of them
                named = (
                    dict.fromkeys(self._evidence.stated.members(int(seeds.set_of[each])), each)
                    | named
                )
            names = tuple(sorted(named))
            members = np.array([*map(named.get, names)], int)
        places = np.flatnonzero(culprits.traits.looked_at[members]).tolist() * (chain != UNTRACED)
        found = [culprits.suspect(int(members[at]), names[at], chain) for at in places]
        if culprits.traits.is_sampled and places:  # those that are explained come first
            order = np.append(places, np.delete(np.arange(len(names)), places))
            names = taken(names, order)
        return Violators(types, total, names, chain, tuple(filter(None, found)))


def _types(evidence: Evidence, type_set: int) -> tuple[str, ...]:
    iris, asserted = evidence.signature.classes.iris, evidence.facts.sets
    return tuple(sorted(iris[term] for term in row(asserted, type_set).tolist()))


def violated(
    axiom: Axiom, what: str, support: int | None, groups: tuple[Violators, ...]
) -> Finding:
    against = sum(group.total for group in groups)
    return Finding(axiom, Standing.VIOLATED, what, None, None, support, against, None, groups)


def unseen(finding: Finding, seen: Collection[str] = ()) -> Finding:
    """With the digests of all its violators, and only those that were not seen in its groups."""
    if not finding.violators:
        return finding
    groups, digests = list(finding.violators), _Digests(finding.violators)
    for at, (group, own) in enumerate(zip(groups, digests.by_group, strict=True) if seen else ()):
        fresh = [x for x, y in zip_longest(group.individuals, own, fillvalue="") if y not in seen]
        groups[at] = group.naming(filter(None, fresh))._replace(total=len(fresh))
    return finding._replace(violators=largest_first(x for x in groups if x.total), digests=digests)


class _Digests(Set[str]):
    """Worked out when a decision needs them, since violators may be millions."""

    def __init__(self, groups: Sequence[Violators]) -> None:
        self._groups = groups

    @cached_property
    def by_group(self) -> list[list[str]]:
        found, times = list[list[str]](), Counter[str]()
        for group in self._groups:
            found.append([])
            for name in [*group.individuals, *[""] * (group.total - len(group.individuals))]:
                # Blank nodes have no lasting name, so they go by their types and their number.
                key = name if name and not is_blank(name) else " ".join(group.types)
                times[key] += 1
                found[-1].append(digest(f"{times[key]} {key}"))
        return found

    @cached_property
    def _all(self) -> frozenset[str]:
        return frozenset().union(*self.by_group)

    def __len__(self) -> int:
        return sum(max(group.total, len(group.individuals)) for group in self._groups)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __contains__(self, item: object) -> bool:
        return item in self._all

    def __hash__(self) -> int:
        return hash(self._all)


def largest_first(groups: Iterable[Violators]) -> tuple[Violators, ...]:
    return tuple(sorted(groups, key=lambda x: (x.chain == UNTRACED, -x.total, x.types, x.chain)))


def short_name(individual: str) -> str:
    return individual if is_blank(individual) else unquote(local_name(individual))


def for_instance(group: Violators) -> str:
    names = [short_name(name) for name in group.individuals[:2]]
    rest = group.total - len(names)
    return f"{', '.join(names)}{f' and {rest:,} more' if rest else ''}: {group.chain}"
