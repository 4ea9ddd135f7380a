"""The facts with what they imply, for counting."""

import numpy as np
from scipy.sparse import vstack

from axiomscore.arrays import (
    Ids,
    Sparse,
    by_entry,
    distinct_rows,
    incidence,
    keeping,
    narrow,
    no_pairs,
    present,
    row,
)
from axiomscore.ontology.facts import Facts, Links, used_sets
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.packed import joined, taken
from axiomscore.parallel import in_blocks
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
    one = done.root[seeds.same_as]
    merged = np.flatnonzero(~seeds.alone & (one != np.arange(seeds.size, dtype=np.int32)))
    one[seeds.alone] = np.flatnonzero(seeds.alone)
    sets, set_of, is_more = _type_sets(done, _Implying(done, saturation, hierarchy, by_use))
    extra = _implied_links(done, saturation)
    if not (is_more or len(merged) or any(map(len, extra))):
        return facts

    named = len(seeds.names)
    unnamed = np.zeros(sets.shape[0], dtype=np.int64)
    np.add.at(unnamed, set_of[named:], facts.unnamed[facts.unnamed > 0])
    relations, values = (
        np.vstack([own, more], dtype=np.int32) if len(more) or len(merged) else own
        for own, more in zip((seeds.links.relations, seeds.links.values), extra, strict=True)
    )
    if len(merged):
        relations[:, ::2], values[:, 0] = one[relations[:, ::2]], one[values[:, 0]]
    sets, set_of, counted = used_sets(sets, set_of, unnamed)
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
    """The types that the asserted ones do not lie under, for some nodes at a time."""

    def __init__(
        self, done: Materialisation, saturation: Saturation, hierarchy: Hierarchy, by_use: bool
    ) -> None:
        self._hierarchy, theory, classes = hierarchy, saturation.theory, saturation.theory.bottom
        concepts = sorted(done.seeds.given.union(present(done.tables[GIVEN].since()[1]).tolist()))
        concepts = [each for each in concepts if by_use or theory.role_of(each) is None]
        beyond = {c: {x for x in saturation.of(c) if 0 < x < classes} for c in concepts}
        for concept in filter(classes.__gt__, concepts):
            beyond[concept].difference_update(row(hierarchy.ancestors, concept).tolist())
        pairs = np.array([(c, x) for c in concepts for x in beyond[c]], np.int32).reshape(-1, 2)
        self._beyond = incidence(pairs[:, 0], pairs[:, 1], (theory.size, classes))

        loose = done.loose.ways if done.loose else {}
        refused = [(nodes, np.full_like(nodes, x)) for (x, y), nodes in loose.items() if y < 0]

        def by_node(*pairs: Ids | tuple[Ids, Ids]) -> Sparse:
            holders, held = (np.concatenate(x, dtype=np.int32) for x in zip(*pairs, strict=True))
            return incidence(done.root[holders], held, (done.seeds.size, theory.size))

        self._given = by_node(done.tables[GIVEN].since())
        self._refused = by_node(done.tables[REFUSED].since(), *refused)
        self._is_clashing = np.zeros(done.seeds.size, dtype=bool)
        for nodes in (*(each.node for each in done.type_clashes), *loose.values()):
            self._is_clashing[done.root[nodes]] = True

    def __call__(self, nodes: Ids, asserted: Sparse, held: Sparse) -> Sparse:
        classes = self._beyond.shape[1]
        given = (held + self._given[nodes]) > self._refused[nodes]
        # What an asserted type implies is not refused one by one, so it goes for all that clash.
        is_sound = (given.indices >= classes) | by_entry(given, ~self._is_clashing[nodes])
        told = asserted[:, :classes]
        implied = (given[:, :classes] + keeping(given, is_sound) @ self._beyond) > told
        implied = keeping(implied, implied.indices > 0)
        told = keeping(told, by_entry(told, np.diff(implied.indptr) > 0))
        implied = implied > told @ self._hierarchy.ancestors
        implied.resize(asserted.shape)
        return narrow(implied)


def _type_sets(done: Materialisation, implying: _Implying) -> tuple[Sparse, Ids, bool]:
    """The sets with the implied types, each individual's, and whether any type is implied."""
    seeds, facts = done.seeds, done.seeds.facts
    node = done.root[seeds.node]
    is_merged = np.zeros(seeds.size, dtype=bool)
    is_merged[node[seeds.stands_in & (node != np.arange(seeds.size, dtype=np.int32))]] = True
    is_merged = is_merged[node] & seeds.stands_in

    def of_block(stand_ins: Ids) -> tuple[Ids, Sparse, Ids, bool]:
        nodes, rows = np.unique(node[stand_ins], return_inverse=True)
        asserted, held = facts.sets[seeds.set_of[stand_ins]], seeds.held(stand_ins)
        if len(nodes) < len(rows):
            merging = narrow(incidence(rows, np.arange(len(rows)), (len(nodes), len(rows))))
            asserted, held = merging @ asserted, merging @ held
        implied = implying(nodes, asserted, held)
        types = asserted + implied
        # The top is implied wherever there is another type.
        types = keeping(types, (types.indices > 0) | by_entry(types, np.diff(types.indptr) == 1))
        return nodes, *distinct_rows(types), implied.nnz > 0

    blocks = [np.flatnonzero(is_merged), *seeds.blocks(seeds.stands_in & ~is_merged)]
    found = in_blocks(of_block, [each for each in blocks if len(each)])
    set_of, start = np.zeros(seeds.size, dtype=np.int32), 1
    for nodes, sets, which, _ in found:
        set_of[nodes], start = start + which, start + sets.shape[0]
    sets = vstack([facts.sets[[0]], *(each[1] for each in found)], format="csr")
    return sets, set_of[node], any(each[3] for each in found)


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
