"""The individuals of a knowledge base, ready for counting."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from axiomscore.arguments import checked
from axiomscore.arrays import Ids, Mask, Sparse, incidence, present, row
from axiomscore.axioms.batch import BatchReader
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.terms import Term
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.closed import ClosedExtensions
from axiomscore.evidence.counts import Counts
from axiomscore.evidence.extensions import Extensions, TypeSetExtensions
from axiomscore.evidence.extents import Extents, cells
from axiomscore.evidence.normal import normalise
from axiomscore.evidence.population import Population
from axiomscore.evidence.saved import write_facts
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.facts import Facts
from axiomscore.ontology.ontology import Ontology
from axiomscore.reasoning.entailments import Entailments
from axiomscore.reasoning.knowledge import Knowledge
from axiomscore.reasoning.reasoner import Reasoner


class Evidence:
    """Types are at hand; relations and values are read when first needed.

    `read_links` reads the facts again, with them. `name_remote` lists the individuals that have
    exactly the given types at an endpoint, asking for about so many at a time. `source` is what
    these facts were inferred from, and by what.
    """

    def __init__(
        self,
        kb: Ontology,
        facts: Facts,
        *,
        read_links: Callable[[], Facts] | None = None,
        name_remote: Callable[[list[str], int], Iterator[str]] | None = None,
        source: "tuple[Evidence, Knowledge] | None" = None,
    ) -> None:
        self.kb = kb
        self.stated: Evidence = source[0] if source else self
        """The facts as they were asserted, which is the published reading."""
        self.inference, self._knowledge = source is not None, source and source[1]
        self._reasoned: dict[Reasoner, Knowledge] = {}
        self._inferred: dict[tuple[Reasoner, bool], Evidence] = {}
        self.facts = facts
        self._read_links = read_links
        self._name_remote = name_remote
        self._listed = lru_cache(maxsize=4096)(self._list)
        self._readers: dict[frozenset[tuple[str, str]], BatchReader] = {}
        self.signature = replace(kb.signature, classes=replace(kb.classes, iris=facts.types))
        """The ontology's, followed by the classes that only the data uses."""
        self.individuals = int(facts.weights.sum())
        """How many have a type."""
        self.local = facts.links is not None or read_links is not None
        """False for an endpoint's counts, which come without relations and values."""

    def __repr__(self) -> str:
        return f"<Evidence: {self.individuals:,} typed individuals of {self.kb!r}>"

    @cached_property
    def types(self) -> Extents:
        """The distinct type sets, over the classes of `signature`."""
        facts, logic = self.facts, self.kb.logic if self.inference else None
        return Extents(facts.sets, facts.weights, self.kb.hierarchy.ancestors, logic)

    @cached_property
    def sizes(self) -> Ids:
        """Individuals per class of the ontology."""
        return self.types.sizes[: len(self.kb.classes)]

    def knowledge(self, reasoner: Reasoner) -> Knowledge:
        """The ontology with the asserted facts, and what follows from them."""
        stated = self.stated
        if reasoner not in stated._reasoned:
            facts = (
                stated.population.facts if stated.local and not stated.facts.links else stated.facts
            )
            stated._reasoned[reasoner] = Knowledge(self.kb, facts, reasoner)
        return stated._reasoned[reasoner]

    def inferred(self, reasoner: Reasoner, by_use: bool = True) -> "Evidence":
        """With the types, relations and identities that the ontology entails.

        Unless `by_use`, without the types that domains and ranges give, which spread any noise.
        """
        stated, key = self.stated, (reasoner, by_use)
        if key not in stated._inferred:
            source = stated, self.knowledge(reasoner)
            stated._inferred[key] = Evidence(self.kb, source[1].facts(by_use), source=source)
        return stated._inferred[key]

    @cached_property
    def entailments(self) -> Entailments:
        nobody = replace(self.facts.take(np.zeros(0, dtype=np.int64)), links=None)
        return Entailments(self._knowledge or Knowledge(self.kb, nobody, Reasoner()))

    @property
    def has_links(self) -> bool:
        """Whether there are relations or values to be had."""
        links = self.facts.links
        return (
            self.local
            if links is None
            else any(map(len, (links.relations, links.values, links.same, links.axioms)))
        )

    @cached_property
    def overlaps(self) -> Sparse:
        """Class × class: how many individuals two classes of the ontology share."""
        return self.types.overlaps[: len(self.sizes), : len(self.sizes)]

    @cached_property
    def single_typed(self) -> bool:
        """99% have one most specific class, so classes overlap only by inheritance."""
        if self.inference:
            return self.stated.single_typed
        hierarchy = self.kb.hierarchy
        closed = self.types.closed[:, hierarchy.representative]
        longest = closed.multiply(np.diff(hierarchy.node_ancestors.indptr)).max(axis=1).toarray()
        several = np.diff(closed.indptr) > longest.ravel()
        return bool(self.types.weights[several].sum() <= 0.01 * self.individuals)

    @cached_property
    def population(self) -> Population:
        if self.facts.links is None:
            if self._read_links is None:
                raise AxiomScoreError(
                    "this needs the individuals' relations, and an endpoint is asked only for "
                    "their types; give a dump of the data as a file instead"
                )
            facts = self._read_links()
            same_sets = (
                facts.types == self.facts.types and facts.sets.shape == self.facts.sets.shape
            )
            same_sets = same_sets and not (facts.sets != self.facts.sets).nnz
            if not same_sets or (facts.weights != self.types.weights).any():
                raise AxiomScoreError("the data has changed since its types were read")
            self.facts = facts
        population = Population(self.kb, self.facts)
        self.facts = population.facts
        self.__dict__.pop("_members", None)
        return population

    @cached_property
    def by_type_set(self) -> TypeSetExtensions:
        return TypeSetExtensions(self.signature, self.types, len(self.types.weights))

    @cached_property
    def by_individual(self) -> Extensions:
        return Extensions(self.signature, self.types, self.population)

    @cached_property
    def closed_world(self) -> ClosedExtensions:
        return ClosedExtensions(self.signature, self.types, self.population)

    def names(self, prefixes: Mapping[str, str] | None = None) -> Names:
        """What resolves the names in axioms: those of the ontology and those of the data."""
        return self.reader(prefixes).names

    def reader(self, prefixes: Mapping[str, str] | None = None) -> BatchReader:
        key = frozenset((prefixes or {}).items())
        if key not in self._readers:
            names = Names(
                self.signature,
                dict(key),
                lambda: Vocabulary(list(self.population.ids), self.kb.assertions.labels),
            )
            self._readers[key] = BatchReader(names)
        return self._readers[key]

    def extension(self, expression: Term) -> Mask:
        """Which of `population.names` are members."""
        return self.by_individual.mask(self.by_individual.members(normalise(expression)))

    def negation(self, expression: Term) -> Mask:
        """Which of `population.names` are known not to be members."""
        extensions = self.by_individual
        return extensions.mask(extensions.outside(normalise(expression)))

    def extents(self, sort: Sort) -> Extents:
        """The members of the classes, or the pairs of the properties."""
        return self.types if sort is Sort.CLASS else self.population.pairs

    def counts(self, kind: Kind, *ids: Ids, union: bool = False) -> Counts:
        """The counts of axioms between named terms, given as an array of ids for each operand."""
        if kind.is_tallied:
            axioms = (self.signature.axiom(kind, *each) for each in zip(*ids, strict=True))
            return Counts.of_tallies(map(self.population.tally, axioms), kind.is_disjointness)
        left, right = (np.asarray(column, dtype=np.int64) for column in ids)
        if kind.compares:
            return self.extents(kind.sorts[0]).counts(kind, left, right, union=union)
        properties, place = np.unique(left, return_inverse=True)
        usage = self.population.usage(kind, properties)
        used = present(usage.indices)
        typed = usage[:, used] @ self.types.closed[used]
        return Counts.of(
            kind,
            cells(typed, place, np.zeros_like(right)),
            self.types.sizes[right],
            cells(typed, place, right),
            self.types.refuting(usage, place, right),
        )

    @checked
    def save(self, path: PathLike) -> None:
        """Write a file that `data` accepts in place of the sources, and that loads faster."""
        stated = self.stated
        write_facts(path, self.kb, stated.population.facts if stated.has_links else stated.facts)

    def members(self, type_set: int, limit: int | None = None) -> list[str]:
        """The IRIs of the individuals that have a type set, in order."""
        return list(self._listed(type_set, limit))

    def _list(self, type_set: int, limit: int | None) -> list[str]:
        names = [self.facts.names[index] for index in row(self._members, type_set).tolist()]
        unnamed = int(self.facts.unnamed[type_set])
        wanted = unnamed if limit is None else min(unnamed, limit - len(names))
        stated, sets = self.stated.facts, np.array([type_set])
        if wanted > 0 and (name_remote := self.stated._name_remote):
            if len(self.facts.counted_as):
                sets = np.flatnonzero(stated.unnamed)[np.equal(self.facts.counted_as, type_set)]
            types = ([stated.types[column] for column in row(stated.sets, each)] for each in sets)
            names += islice((name for each in types for name in name_remote(each, wanted)), wanted)
        return sorted(names) if limit is None else heapq.nsmallest(limit, names)

    @cached_property
    def _members(self) -> Sparse:
        set_of = self.facts.set_of
        return incidence(set_of, np.arange(len(set_of)), (len(self.types.weights), len(set_of)))
