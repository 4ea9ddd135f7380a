"""The individuals that speak against an axiom, grouped by their asserted types."""

from collections.abc import Iterable, Iterator
from urllib.parse import unquote

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.vocabulary import local_name
from axiomscore.curation.finding import Violators
from axiomscore.evidence.evidence import Evidence
from axiomscore.reasoning.theory import Theory


class Naming:
    """Makes groups of violators, naming up to `examples` individuals of each."""

    def __init__(self, theory: Theory, evidence: Evidence, examples: int) -> None:
        self._theory, self._evidence, self._examples = theory, evidence, examples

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
                tuple(evidence.members(type_set, self._examples)),
                clash(self._theory, *chains),
            )
            for type_set, chains in sets
        )

    def some(self, type_set: int, individuals: list[int], chain: str) -> Violators:
        names = self._evidence.population.names
        named = tuple(names[index] for index in individuals[: self._examples])
        return Violators(self._types(type_set), len(individuals), named, chain)

    def _types(self, type_set: int) -> tuple[str, ...]:
        iris, asserted = self._evidence.signature.classes.iris, self._evidence.types.asserted
        return tuple(sorted(iris[term] for term in row(asserted, type_set).tolist()))


def clash(theory: Theory, first: list[int], second: list[int]) -> str:
    return f"{theory.spell(first)}, but {theory.spell(second)}"


def largest_first(groups: Iterable[Violators]) -> tuple[Violators, ...]:
    return tuple(sorted(groups, key=lambda group: (-group.total, group.types, group.chain)))


def short_name(individual: str) -> str:
    return individual if individual.startswith("_:") else unquote(local_name(individual))


def for_instance(group: Violators) -> str:
    names = [short_name(name) for name in group.individuals[:2]]
    rest = group.total - len(names)
    return f"{', '.join(names)}{f' and {rest:,} more' if rest else ''}: {group.chain}"
