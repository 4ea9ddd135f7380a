"""The facts with what they imply, for counting."""

import numpy as np
from scipy.sparse import vstack

from axiomscore.arrays import Ids, Mask, Sparse, incidence, narrow, no_pairs, present, row
from axiomscore.ontology.facts import Facts, Links, used_sets
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.packed import joined, taken
from axiomscore.reasoning.materialisation import Materialisation
from axiomscore.reasoning.rules import GIVEN, REFUSED, links
from axiomscore.reasoning.saturation import Saturation
from axiomscore.reasoning.seeds import Seed


def implied_facts(
    done: Materialisation, saturation: Saturation, hierarchy: Hierarchy, by_use: bool
) -> Facts:
    """The same object if nothing follows that the hierarchy does not show."""
    seeds, facts = done.seeds, done.seeds.facts
    # The individual that stands for each name.
    one = np.where(seeds.alone, np.arange(seeds.size, dtype=np.int32), done.root[seeds.same_as])
    merged = np.flatnonzero(one != np.arange(seeds.size, dtype=np.int32))
    sets, set_of, is_more = _type_sets(done, _Implying(done, saturation, hierarchy, by_use))
    extra = _implied_links(done, saturation)
    if not (is_more or len(merged) or any(map(len, extra))):
        return facts

    named = len(seeds.names)
    unnamed = np.bincount(set_of[named:], facts.unnamed[facts.unnamed > 0], sets.shape[0])
    relations, values = (
        np.vstack([own, more], dtype=np.int32) if len(more) or len(merged) else own
        for own, more in zip((seeds.links.relations, seeds.links.values), extra, strict=True)
    )
    if len(merged):
        relations[:, ::2], values[:, 0] = one[relations[:, ::2]], one[values[:, 0]]
    sets, set_of, counted = used_sets(sets, set_of, unnamed.astype(np.int64))
    best, names = np.arange(named, dtype=np.int32), seeds.names
    for each in merged.tolist():
        best[one[each]] = min(best[one[each]], each, key=lambda x: by_preference(names[x]))
    found = Facts(
        taken(names, best) if len(merged) else names,
        facts.types,
        sets,
        set_of[:named],
        counted,
        facts.links
        and Links(relations, values, joined(seeds.links.literals, seeds.literals), no_pairs()),
        {names[x]: names[best[one[x]]] for x in np.union1d(merged, one[merged]).tolist()},
        set_of[named:],
    )
    return found.take(np.flatnonzero(one[:named] == np.arange(named))) if len(merged) else found


def by_preference(name: str) -> tuple[bool, str]:
    """Of an individual's names, the first that is an IRI stands for it."""
    return name.startswith("_:"), name


class _Implying:
    """Node × type: those that the asserted ones do not lie under."""

    def __init__(
        self, done: Materialisation, saturation: Saturation, hierarchy: Hierarchy, by_use: bool
    ) -> None:
        self._done, self._hierarchy, self._theory = done, hierarchy, saturation.theory
        theory, classes = self._theory, self._theory.bottom
        concepts = sorted(done.seeds.given.union(present(done.tables[GIVEN].since()[1]).tolist()))
        concepts = [each for each in concepts if by_use or theory.role_of(each) is None]
        beyond = {c: {x for x in saturation.of(c) if 0 < x < classes} for c in concepts}
        for concept in filter(classes.__gt__, concepts):
            beyond[concept].difference_update(row(hierarchy.ancestors, concept).tolist())
        self._telling = [concept for concept in concepts if beyond[concept]]
        pairs = np.array([(c, x) for c in concepts for x in beyond[c]], np.int32).reshape(-1, 2)
        self._beyond = incidence(pairs[:, 0], pairs[:, 1], (theory.size, classes))

    def __call__(self, block: Mask, rows: Ids, asserted: Sparse) -> Sparse:
        """`rows` has the row in `asserted` of each individual of the block."""
        done, classes = self._done, self._theory.bottom
        shape = asserted.shape[0], self._theory.size

        def matrix(holders: Ids, held: Ids) -> Sparse:
            inside = block[holders]
            return narrow(incidence(rows[holders[inside]], held[inside], shape))

        told = asserted[:, :classes]
        given = matrix(*done.tables[GIVEN].since())
        for _, holders, held, _ in done.seeds.memberships(self._telling, block):
            given += matrix(holders, held)
        given = given > matrix(*done.tables[REFUSED].since())
        # What an asserted type implies is not refused one by one, so it goes for all that clash.
        entries, clashing = given.tocoo(), np.zeros(shape[0], dtype=bool)
        for clashes in done.type_clashes:
            clashing[rows[clashes.node[block[clashes.node]]]] = True
        sound = (entries.col >= classes) | ~clashing[entries.row]
        implied = incidence(entries.row[sound], entries.col[sound], shape) @ self._beyond
        implied = (given[:, :classes] + implied) > told
        touched = np.diff(implied.indptr) > 0
        above = told.multiply(touched[:, None]).tocsr() @ self._hierarchy.ancestors
        implied = (implied > above).tocoo()
        real = implied.col > 0
        return incidence(implied.row[real], implied.col[real], asserted.shape)


def _type_sets(done: Materialisation, implying: _Implying) -> tuple[Sparse, Ids, bool]:
    """The sets with the implied types, each individual's, and whether any type is implied."""
    seeds, facts = done.seeds, done.seeds.facts
    node = done.root[seeds.node]
    is_node = node == np.arange(seeds.size, dtype=np.int32)
    set_of = np.cumsum(is_node, dtype=np.int32)[node]
    parts, start, is_more = [facts.sets[[0]]], 1, False
    for block in seeds.blocks(node):
        rows, stand_ins = set_of - start, np.flatnonzero(block & seeds.stands_in)
        shape = int(np.count_nonzero(block & is_node)), len(facts.unnamed)
        asserted = narrow(incidence(rows[stand_ins], seeds.set_of[stand_ins], shape)) @ facts.sets
        implied = implying(block, rows, asserted)
        types, is_more = (asserted + implied).tocoo(), is_more or implied.nnz > 0
        # The top is implied wherever there is another type.
        real = (types.col > 0) | (np.bincount(types.row, minlength=shape[0])[types.row] == 1)
        parts.append(narrow(incidence(types.row[real], types.col[real], asserted.shape)))
        start += shape[0]
    return vstack(parts, format="csr"), set_of, is_more


def _implied_links(done: Materialisation, saturation: Saturation) -> tuple[Ids, Ids]:
    """Rows of relations and of values. The literals of the latter come after the asserted ones."""
    roles, first_data = saturation.theory.roles, len(saturation.theory.signature.properties)
    found = [np.zeros((0, 3), np.int64)], [np.zeros((0, 3), np.int64)]
    for role in range(0, roles.named, 2):
        table, data = done.tables.get(links(role)), roles.is_data(role)
        if table and table.size:
            is_asserted = isinstance(table.batches[0][1], Seed)
            start = [*(batch[0] for batch in table.batches), table.size][is_asserted]
            subjects, targets = table.since(start)
            column = np.full_like(subjects, (role >> 1) - first_data * data)
            targets = targets + len(done.seeds.links.literals) * data
            found[data].append(np.column_stack([subjects, column, targets]))
    return np.vstack(found[0]), np.vstack(found[1])
