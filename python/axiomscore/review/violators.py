"""The individuals that speak against an axiom, grouped by their asserted types."""

from collections.abc import Iterable, Sequence
from urllib.parse import unquote

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.vocabulary import local_name
from axiomscore.evidence.evidence import Evidence
from axiomscore.review.finding import Violators
from axiomscore.review.theory import Theory

NAMED = 20
"""How many individuals of a group are named."""


def in_both(theory: Theory, evidence: Evidence, left: int, right: int) -> tuple[Violators, ...]:
    """The individuals whose asserted types put them in two classes."""
    types = evidence.types
    groups = []
    for type_set in np.intersect1d(types.sets_of(left), types.sets_of(right)).tolist():
        if total := int(types.weights[type_set]):
            asserted = row(types.asserted, type_set)
            declared = asserted[asserted < theory.first_role].tolist()
            chain = clash(theory, theory.chain(declared, left), theory.chain(declared, right))
            names = tuple(evidence.members(type_set, NAMED))
            groups.append(Violators(type_iris(evidence, type_set), total, names, chain))
    return largest_first(groups)


def type_iris(evidence: Evidence, type_set: int) -> tuple[str, ...]:
    iris = evidence.signature.classes.iris
    return tuple(sorted(iris[term] for term in row(evidence.types.asserted, type_set).tolist()))


def clash(theory: Theory, first: list[int], second: list[int]) -> str:
    return f"{theory.spell(first)}, but {theory.spell(second)}"


def largest_first(groups: Iterable[Violators]) -> tuple[Violators, ...]:
    return tuple(sorted(groups, key=lambda group: (-group.total, group.types, group.chain)))


def short_name(individual: str) -> str:
    return individual if individual.startswith("_:") else unquote(local_name(individual))


def for_instance(groups: Sequence[Violators]) -> str:
    """The largest group, in a few words."""
    _, total, individuals, chain = groups[0]
    names = ", ".join(short_name(name) for name in individuals[:2])
    return f"{names}{f' and {total - 2:,} more' if total > 2 else ''}: {chain}"
