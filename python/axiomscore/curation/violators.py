"""The individuals that speak against an axiom, grouped by their asserted types."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from urllib.parse import unquote

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.decisions import digest
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import local_name
from axiomscore.curation.finding import Finding, Standing, Suspect, Violators
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.statements import is_blank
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

    def of_nodes(
        self,
        chains: Mapping[int, str],
        suspects: Callable[[int, str, list[str]], Iterable[Suspect]],
    ) -> tuple[Violators, ...]:
        """From the chain of each node of the reasoning, which may stand for many individuals."""
        seeds, stated = self._knowledge.data.seeds, self._evidence.stated
        names: dict[tuple[tuple[str, ...], str], list[str]] = defaultdict(list)
        totals, blamed = (
            Counter[tuple[tuple[str, ...], str]](),
            defaultdict[object, list[Suspect]](list),
        )
        for node, chain in chains.items():
            members, type_set = seeds.members(node).tolist(), int(seeds.set_of[node])
            sets = {type_set} if seeds.alone[node] else set(seeds.set_of[members].tolist())
            key = tuple(sorted({iri for each in sets for iri in _types(stated, each)})), chain
            own = [seeds.names[each] for each in members if each < len(seeds.names)]
            if not seeds.alone[node]:
                own = [min(own, key=by_preference)]
            totals[key] += len(own)
            if members[-1] >= len(seeds.names):  # an endpoint has more of them
                totals[key] += int(stated.facts.unnamed[type_set])
                own = stated.members(type_set)
            names[key] += own
            blamed[key] += suspects(node, chain, own)
        return largest_first(
            Violators(
                k[0], totals[k], tuple(sorted(names[k])), k[1], tuple(sorted(blamed[k], key=_first))
            )
            for k in names
        )


def _first(suspect: Suspect) -> str:
    return suspect.individual


def _types(evidence: Evidence, type_set: int) -> tuple[str, ...]:
    iris, asserted = evidence.signature.classes.iris, evidence.types.asserted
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
    groups, digests, times = [], set(), Counter[str]()
    for group in finding.violators:
        fresh = []
        for name in [*group.individuals, *[""] * (group.total - len(group.individuals))]:
            # Blank nodes have no lasting name, so they go by their types and their number.
            key = name if name and not is_blank(name) else " ".join(group.types)
            times[key] += 1
            digests.add(own := digest(f"{times[key]} {key}"))
            fresh += [name] * (own not in seen)
        if fresh:
            groups.append(group.naming(filter(None, fresh))._replace(total=len(fresh)))
    return finding._replace(violators=largest_first(groups), digests=frozenset(digests))


def largest_first(groups: Iterable[Violators]) -> tuple[Violators, ...]:
    return tuple(sorted(groups, key=lambda group: (-group.total, group.types, group.chain)))


def short_name(individual: str) -> str:
    return individual if is_blank(individual) else unquote(local_name(individual))


def for_instance(group: Violators) -> str:
    names = [short_name(name) for name in group.individuals[:2]]
    rest = group.total - len(names)
    return f"{', '.join(names)}{f' and {rest:,} more' if rest else ''}: {group.chain}"
