"""What is asserted about individuals, as arrays, before they are closed under the hierarchy."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from axiomscore.arrays import Ids, Sparse, by_entry, distinct_rows, incidence, keeping, row
from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.axioms.terms import NOTHING, THING, Axiom, Literal
from axiomscore.axioms.vocabulary import Signature
from axiomscore.ontology.packed import places, taken

ANY_INDIVIDUAL = (THING, NOTHING, OWL + "NamedIndividual", RDFS + "Resource")
"""Types that say no more than that their subject is an individual."""
_SWRL = "http://www.w3.org/2003/11/swrl"
_BUILT_IN = (RDF, RDFS, OWL, _SWRL)


@dataclass(frozen=True)
class Links:
    relations: Ids
    """(individual, object property, individual) rows."""
    values: Ids
    """(individual, data property, literal) rows."""
    literals: Sequence[Literal]
    same: Ids
    """The pairs of individuals that `owl:sameAs` links."""
    axioms: Sequence[Axiom] = ()
    """The data's other assertions: differences, denials, and types that are expressions."""
    _by_property: dict[str, Sparse] = field(default_factory=dict, init=False, compare=False)

    def rows_of(self, table: str, column: int) -> Ids:
        """The rows of "relations" or "values" that have one property."""
        if table not in self._by_property:
            used = getattr(self, table)[:, 1]
            shape = used.max(initial=0) + 1, len(used)
            self._by_property[table] = incidence(used, np.arange(len(used), dtype=np.int32), shape)
        index = self._by_property[table]
        return row(index, column) if column < index.shape[0] else np.zeros(0, np.int32)


@dataclass(frozen=True)
class Facts:
    names: Sequence[str]
    types: Sequence[str]
    sets: Sparse
    """Set × type, boolean. Set 0 is empty."""
    set_of: Ids
    """The type set of each name."""
    unnamed: Ids
    """Per set, the further individuals that an endpoint counted without naming them."""
    links: Links | None
    """None when relations and values have not been read."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """After inference: the individuals that were merged, each with the name that stands for it."""
    counted_as: Sequence[int] | Ids = ()
    """After inference: the set that each asserted set with unnamed individuals has become."""

    @property
    def weights(self) -> Ids:
        """Individuals per set. Those without a type do not count."""
        weights = np.bincount(self.set_of, minlength=len(self.unnamed))
        weights += self.unnamed
        weights[0] = 0
        return weights

    def take(self, order: Ids) -> "Facts":
        """With these individuals only, in this order."""
        links = self.links
        if links is not None:
            place = np.full(len(self.names), -1, np.int32)
            place[order] = np.arange(len(order))
            relations = _among(links.relations, place, (0, 2))
            values = _among(links.values, place, (0,))
            same = place[links.same]
            same = same[(same >= 0).all(axis=1)]
            links = replace(links, relations=relations, values=values, same=same)
        names = taken(self.names, order)
        return replace(self, names=names, set_of=self.set_of[order], links=links)


def _among(rows: Ids, place: Ids, ends: tuple[int, ...]) -> Ids:
    """The rows whose ends all have a place, renumbered."""
    rows = rows[np.all([place[rows[:, end]] >= 0 for end in ends], axis=0)]
    for end in ends:
        rows[:, end] = place[rows[:, end]]
    return rows


def own_types(types: Collection[str]) -> frozenset[str] | None:
    """Those that are not built in; None if they make no individual, as `align` has it."""
    own = frozenset(iri for iri in types if not iri.startswith(_BUILT_IN))
    counts = own or any(iri in ANY_INDIVIDUAL for iri in types)
    return own if counts and not any(iri.startswith(_SWRL) for iri in types) else None


def term_iris(signature: Signature) -> frozenset[str]:
    vocabularies = signature.classes, signature.properties, signature.data_properties
    return frozenset().union(*(vocabulary.iris for vocabulary in vocabularies))


def used_sets(sets: Sparse, set_of: Ids, unnamed: Ids) -> tuple[Sparse, Ids, Ids]:
    """The same, with each set once and without the sets that nobody has."""
    used = unnamed > 0
    used[0] = used[set_of] = True
    distinct, inverse = distinct_rows(sets if used.all() else sets[used])
    place = np.zeros(len(used), dtype=np.int32)
    place[used] = inverse
    counts, some = np.zeros(distinct.shape[0], np.int64), np.flatnonzero(unnamed)
    np.add.at(counts, place[some], unnamed[some])
    return distinct, place[set_of], counts


def align(facts: Facts, signature: Signature) -> Facts:
    """Without what is no individual, and with the ontology's classes as the first types.

    The result does not depend on the order in which the triples came, but for that of the names.
    """
    plain = np.array([iri in ANY_INDIVIDUAL for iri in facts.types])
    built_in = np.array([iri.startswith(_BUILT_IN) for iri in facts.types])
    of_rules = np.array([iri.startswith(_SWRL) for iri in facts.types])
    # A class, an ontology header or a list cell is an individual only if another type makes it one.
    individual = facts.sets @ (plain | ~built_in)
    unwanted = ((facts.sets @ built_in) & ~individual) | (facts.sets @ of_rules)
    is_term = np.zeros(len(facts.names), dtype=bool)
    is_term[[*places(facts.names, term_iris(signature)).values()]] = True
    dropped = unwanted[facts.set_of] | (is_term & ~individual[facts.set_of])
    if facts.links is not None and dropped.any():  # or if an individual is related to it
        subjects, _, targets = facts.links.relations.T
        dropped[targets[~dropped[subjects]]] = False
    if dropped.any():
        facts = facts.take(np.flatnonzero(~dropped))
    sets, set_of, unnamed = facts.sets, facts.set_of, facts.unnamed * ~unwanted

    used = unnamed > 0
    used[set_of] = True
    own = (used @ sets) & ~built_in
    ids = signature.classes.ids
    types = [*signature.classes.iris, *sorted(set(compress(facts.types, own)) - ids.keys())]
    column = {iri: index for index, iri in enumerate(types)}
    columns = np.array([column.get(iri, 0) for iri in facts.types], np.int32)
    # The top is implied wherever there is another type.
    sets = keeping(sets, own[sets.indices] | by_entry(sets, ~(sets @ own)))
    sets = type(sets)((sets.data, columns[sets.indices], sets.indptr), (len(unnamed), len(types)))
    return Facts(facts.names, types, *used_sets(sets, set_of, unnamed), facts.links)
