"""What a model may show of the data that it was trained on."""

from collections.abc import Iterable, Mapping
from itertools import compress
from typing import NamedTuple

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.terms import THING
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence

SMALLEST_GROUP = 5
"""A model describes private individuals only in groups of at least so many."""


class Public(NamedTuple):
    """The IRIs that the user has declared public: of individuals, and of data properties."""

    iris: frozenset[str] = frozenset()

    def has(self, iri: str) -> bool:
        return iri in self.iris or THING in self.iris

    @property
    def smallest_class(self) -> int:
        """The scores of a smaller class would tell the other types of its members."""
        return 1 if THING in self.iris else SMALLEST_GROUP


def public_of(
    names: Iterable[str], evidence: Evidence, prefixes: Mapping[str, str] | None
) -> Public:
    """Each name is an individual, a class that stands for its members, or a data property."""
    known, iris = evidence.names(prefixes), set()
    for name in map(str, names):
        if known.knows(name, Sort.DATA_PROPERTY):
            iris.add(known.resolve(name, Sort.DATA_PROPERTY))
        elif not known.knows(name, Sort.CLASS):
            iris.add(iri := known.individual(name))
            if iri not in evidence.population.ids:
                raise AxiomScoreError(f"unknown individual {name}")
        elif (iri := known.resolve(name)) == THING:
            iris.add(THING)
        else:
            iris.update(compress(evidence.population.names, evidence.extension(iri)))
    return Public(frozenset(iris))


def too_few(private: Ids | Floats) -> Mask:
    return (private > 0) & (private < SMALLEST_GROUP)
