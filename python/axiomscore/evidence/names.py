"""Names in axioms that are scored from data."""

from collections.abc import Callable, Mapping
from functools import cached_property

from axiomscore.axioms.names import Names
from axiomscore.axioms.vocabulary import Signature, Vocabulary


class DataNames(Names):
    """Individuals can go by label or local name too, but are indexed only if one does."""

    def __init__(
        self,
        signature: Signature,
        prefixes: Mapping[str, str],
        individuals: Callable[[], Vocabulary],
    ) -> None:
        super().__init__(signature, prefixes)
        self._read_individuals = individuals

    def individual(self, name: str) -> str:
        return self.expand(name) or self._with_individuals.individual(name)

    @cached_property
    def _with_individuals(self) -> Names:
        return Names(self.signature, self.prefixes, self._read_individuals())
