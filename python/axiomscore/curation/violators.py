"""The individuals that speak against an axiom, grouped by their asserted types."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from urllib.parse import unquote

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import local_name
from axiomscore.curation.finding import Finding, Standing, Violators
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.statements import is_blank
from axiomscore.reasoning.theory import Theory


class Naming:
    """Makes groups of violators, naming all that have a name."""

    def __init__(self, theory: Theory, evidence: Evidence) -> None:
        self._theory, self._evidence = theory, evidence

    def in_both(self, left: int, right: int) -> Iterator[tuple[int, list[list[int]]]]:
        """The type sets that lie in two classes, each with its chains to them."""
        theory, types = self._theory, self._evidence.types
        for type_set in np.intersect1d(types.sets_of(left), types.sets_of(right)).tolist():
            if types.weights[type_set]:
                asserted = row(types.asserted, type_set)
                declared = asserted[asserted < theory.first_role].tolist()
                yield type_set, [theory.chain(declared, side) for side in (left, right)]

    def whole_sets(self, sets: Iterable[tuple[int, list[list[int]]]]) -> tuple[Violators, ...]:
        evidence = self._evidence
        return largest_first(
            Violators(
                self._types(type_set),
                int(evidence.types.weights[type_set]),
                tuple(evidence.members(type_set)),
                clash(self._theory, *chains),
            )
            for type_set, chains in sets
        )

    def by_type_set(self, chains: Mapping[str, Sequence[int]]) -> tuple[Violators, ...]:
        """From the individuals that each chain applies to."""
        population, groups = self._evidence.population, defaultdict(list)
        for chain, individuals in chains.items():
            for index in individuals:
                groups[population.set_of[index], chain].append(population.names[index])
        return largest_first(
            Violators(self._types(type_set), len(names), tuple(names), chain)
            for (type_set, chain), names in groups.items()
        )

    def _types(self, type_set: int) -> tuple[str, ...]:
        iris, asserted = self._evidence.signature.classes.iris, self._evidence.types.asserted
        return tuple(sorted(iris[term] for term in row(asserted, type_set).tolist()))


def violated(axiom: Axiom, what: str, support: int, groups: tuple[Violators, ...]) -> Finding:
    against = sum(group.total for group in groups)
    return Finding(axiom, Standing.VIOLATED, what, None, None, support, against, None, groups)


def unseen(finding: Finding, seen: Collection[str] = ()) -> Finding:
    """With the digests of all its violators, and only those that were not seen in its groups."""
    groups, digests, times = [], set(), Counter[str]()
    for group in finding.violators:
        fresh = []
        for name in [*group.individuals, *[""] * (group.total - len(group.individuals))]:
            # Blank nodes have no lasting name, so they go by their types and their number.
            key = name if name and not is_blank(name) else " ".join(group.types)
            times[key] += 1
            digest = blake2b(
                f"{times[key]} {key}".encode(errors="replace"), digest_size=8
            ).hexdigest()
            digests.add(digest)
            fresh += [name] * (digest not in seen)
        if fresh:
            groups.append(group._replace(total=len(fresh), individuals=tuple(filter(None, fresh))))
    return finding._replace(violators=largest_first(groups), digests=frozenset(digests))


def clash(theory: Theory, first: list[int], second: list[int]) -> str:
    return f"{theory.spell(first)}, but {theory.spell(second)}"


def largest_first(groups: Iterable[Violators]) -> tuple[Violators, ...]:
    return tuple(sorted(groups, key=lambda group: (-group.total, group.types, group.chain)))


def short_name(individual: str) -> str:
    return individual if is_blank(individual) else unquote(local_name(individual))


def for_instance(group: Violators) -> str:
    names = [short_name(name) for name in group.individuals[:2]]
    rest = group.total - len(names)
    return f"{', '.join(names)}{f' and {rest:,} more' if rest else ''}: {group.chain}"
