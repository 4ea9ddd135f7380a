"""The individuals one by one, with their relations and values."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, Sparse, distinct, distinct_rows, incidence, row
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom, Literal, Term
from axiomscore.evidence import tallies
from axiomscore.evidence.extents import Extents
from axiomscore.evidence.normal import id_in, normalise, role
from axiomscore.evidence.tallies import Tally
from axiomscore.ontology.data_ranges import identity_of, is_understood, proof_of_membership
from axiomscore.ontology.facts import Facts, Links
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.packed import Packed


class Population:
    """Individuals include those that have relations but no type. Their order is never the data's:
    it is by IRI or, for a dump, by its hash.

    Relations are closed under sub-properties, equivalent properties and declared inverses.
    """

    def __init__(self, kb: Ontology, facts: Facts) -> None:
        self.facts = facts
        if not isinstance(facts.names, Packed):
            self.facts = facts.take(np.argsort(np.array(facts.names, dtype=object), kind="stable"))
        assert self.facts.links is not None
        self._kb = kb
        self._links: Links = self.facts.links
        self.names = self.facts.names
        self.set_of = self.facts.set_of
        """The type set of each individual; 0 if it has no type."""
        self._relations: dict[tuple[int, bool], Sparse] = {}
        self._spellings: dict[object, int] = {}
        self._usage: dict[tuple[str, int], tuple[Ids, Ids]] = {}
        self._values: dict[str, tuple[Sparse, Sequence[Literal]]] = {}

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def ids(self) -> dict[str, int]:
        """By each of their names."""
        ids = {name: index for index, name in enumerate(self.names)}
        return ids | {alias: ids[name] for alias, name in self.facts.aliases.items()}

    @cached_property
    def _grouped(self) -> tuple[Ids, Ids, Extents]:
        """Each distinct (subject, object) pair, its set of properties, and those sets."""
        count = len(self._kb.properties)
        subject, asserted, target = self._links.relations.astype(np.int64).T
        # A triple also states its inverse, so each is followed in both directions.
        implied = self._kb.roles.ancestors[np.append(asserted, asserted + count)].tocoo()
        keys = np.append(subject * len(self) + target, target * len(self) + subject)
        named = (implied.col > 0) & (implied.col < count)
        keys, pair = np.unique(keys[implied.row[named]], return_inverse=True)
        # Row 0 is left empty, to be set 0.
        sets, set_of = distinct_rows(
            incidence(pair + 1, implied.col[named], (len(keys) + 1, count))
        )
        weights = np.bincount(set_of[1:], minlength=1)
        extents = Extents(sets, weights, self._kb.property_logic.hierarchy.ancestors)
        return np.column_stack(np.divmod(keys, max(len(self), 1))), set_of[1:], extents

    @property
    def ends(self) -> Ids:
        """Each distinct (subject, object) pair."""
        return self._grouped[0]

    @property
    def pairs(self) -> Extents:
        """Related pairs of individuals, as the members of properties."""
        return self._grouped[2]

    @cached_property
    def mirrored(self) -> Extents:
        """As `pairs`, but comparing each property with the inverse of the other."""
        ends, set_of, extents = self._grouped
        _, forward, backward = np.intersect1d(
            ends @ [len(self), 1], ends @ [1, len(self)], assume_unique=True, return_indices=True
        )
        there, back = (extents.closed[set_of[way]] for way in (forward, backward))
        return extents.with_overlaps((there.T.astype(np.int64) @ back).tocsr())

    @cached_property
    def used(self) -> Ids:
        """The properties, other than the top one, that relate some pair."""
        return np.flatnonzero(self.pairs.sizes[1:]) + 1

    @cached_property
    def _pairs_by_property(self) -> Sparse:
        _, set_of, extents = self._grouped
        return extents.closed[set_of].T.tocsr()

    def pairs_of(self, property_id: int) -> tuple[Ids, Ids]:
        """A property's (subject, object) rows, in order, and the set in `pairs` of each."""
        members = row(self._pairs_by_property, property_id)
        return self.ends[members], self._grouped[1][members]

    def relation(self, property_id: int, inverse: bool = False) -> Sparse:
        """Individual × individual, boolean."""
        if (property_id, inverse) not in self._relations:
            subject, target = self._asserted(property_id)[:: -1 if inverse else 1]
            self._relations[property_id, inverse] = incidence(subject, target, (len(self),) * 2)
        return self._relations[property_id, inverse]

    def _asserted(self, property_id: int) -> Ids:
        """A property's subjects and objects as two rows, with a pair as often as it is implied."""
        count, links = len(self._kb.properties), self._links
        if not property_id:
            return self.ends.T
        parts: list[Ids] = [np.zeros((2, 0), np.int32)]
        for each in row(self._roles_below, property_id).tolist():
            if each % count:
                ends = links.relations[links.rows_of("relations", each % count), ::2].T
                parts.append(ends[:: 1 if each < count else -1])
        return np.hstack(parts)

    @cached_property
    def _roles_below(self) -> Sparse:
        return self._kb.roles.ancestors.T.tocsr()

    def tally(self, axiom: Axiom) -> Tally:
        """For a type that `is_tallied`."""
        kind, count = axiom.kind, getattr(tallies, axiom.kind.counted)
        if kind is not Kind.DATA_RANGE:
            found: Tally = count(*(self._operand(each, kind.is_data) for each in axiom.operands))
            return found
        relation, test = (
            self._operand(axiom.operands[0], True),
            proof_of_membership(axiom.operands[1]),
        )
        # Two spellings of one value lie in the same ranges.
        answers = np.full(len(self.literals), None)
        for value in np.unique(relation.indices).tolist():
            literal = self.literals[value]
            answers[value] = (
                literal.datatype == axiom.operands[1] and not is_understood(literal)
            ) or test(literal)
        return tallies.values_within(relation, *(np.equal(answers, x) for x in (True, False)))

    def _operand(self, term: Term, is_data: bool) -> Sparse:
        iri, inverse = role(normalise(term))
        if not is_data:
            return self.relation(id_in(self._kb.properties, iri, "object property"), inverse)
        column = id_in(self._kb.signature.data_properties, iri, "data property")
        subject, _, value = self._links.values[self._links.rows_of("values", column)].T
        return incidence(subject, self._same_value(value), (len(self), len(self.literals)))

    @property
    def literals(self) -> Sequence[Literal]:
        return self._links.literals

    def _same_value(self, literals: Ids) -> Ids:
        """For each literal, the first that was seen to spell its value."""
        used, place = np.unique(literals, return_inverse=True)
        first, all_ = self._spellings.setdefault, self.literals
        return np.array([first(identity_of(all_[x]), x) for x in used.tolist()], int)[place]

    @cached_property
    def valued_pairs(self) -> Sparse:
        """Data property × each distinct (individual, value), boolean."""
        subject, column, value = self._links.values.astype(np.int64).T
        pairs, place = np.unique(
            subject * len(self.literals) + self._same_value(value), return_inverse=True
        )
        return incidence(column, place, (len(self._kb.signature.data_properties), len(pairs)))

    @cached_property
    def owners(self) -> Sparse:
        """Data property × individual, boolean."""
        subject, column, _ = self._links.values.T
        return incidence(column, subject, (len(self._kb.signature.data_properties), len(self)))

    @cached_property
    def subjects(self) -> Sparse:
        """Property × individual, boolean."""
        return self._ends(0)

    @cached_property
    def objects(self) -> Sparse:
        return self._ends(1)

    def _ends(self, end: int) -> Sparse:
        pairs = self.ends
        at_end = incidence(np.arange(len(pairs)), pairs[:, end], (len(pairs), len(self)))
        return (self._pairs_by_property @ at_end).sorted_indices()

    def usage(self, kind: Kind, properties: Ids | None = None) -> Sparse:
        """Property × type set: how many subjects (for a domain) or objects (a range) it has."""
        if properties is None:
            properties = np.arange(len(self._kb.signature.of(kind.sorts[0])))
        nothing = np.zeros(0, np.int64)
        rows = [(nothing, nothing), *(self._holders(kind, x) for x in properties.tolist())]
        sets, counts = map(np.concatenate, zip(*rows, strict=True))
        starts = np.cumsum([len(each) for each, _ in rows])
        return csr_array((counts, sets, starts), (len(properties), len(self.facts.unnamed)))

    def _holders(self, kind: Kind, column: int) -> tuple[Ids, Ids]:
        if (key := (kind.counted, column)) not in self._usage:
            if kind.counted == "owners":
                holders = self._links.values[self._links.rows_of("values", column), 0]
            else:
                holders = self._asserted(column)[int(kind.counted == "objects")]
            sets, counts = np.unique(self.set_of[distinct(holders)], return_counts=True)
            self._usage[key] = sets, counts
        return self._usage[key]

    @cached_property
    def valued(self) -> list[str]:
        """The data properties that some individual has a value of."""
        iris = self._kb.signature.data_properties.iris
        return [iris[column] for column in np.unique(self._links.values[:, 1]).tolist()]

    def values(self, data_property: str) -> tuple[Sparse, Sequence[Literal]]:
        """Individual × literal, boolean, and those literals, sorted."""
        if data_property not in self._values:
            table, literals = self._links.values, self._links.literals
            column = self._kb.signature.data_properties.ids[data_property]
            subject, _, value = table[table[:, 1] == column].T
            used, value = np.unique(value, return_inverse=True)
            found = [literals[index] for index in used.tolist()]
            order = np.array(sorted(range(len(found)), key=found.__getitem__), dtype=np.int64)
            matrix = incidence(subject, np.argsort(order)[value], (len(self), len(found)))
            self._values[data_property] = matrix, sorted(found)
        return self._values[data_property]
