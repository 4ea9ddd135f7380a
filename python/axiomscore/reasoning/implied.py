"""The facts with what they imply, for counting."""

import numpy as np

from axiomscore.arrays import Ids, Sparse, incidence, no_pairs, row
from axiomscore.ontology.facts import Facts, Links, used_sets
from axiomscore.ontology.hierarchy import Hierarchy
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
    one = np.where(seeds.alone, np.arange(seeds.size), done.root[seeds.same_as])
    node = done.root[seeds.node]
    stand_ins = np.flatnonzero(~seeds.alone | (node == np.arange(seeds.size)))
    nodes, place = np.unique(node[stand_ins], return_inverse=True)
    shape = len(nodes), len(facts.unnamed)
    asserted = incidence(place, seeds.set_of[stand_ins], shape) @ facts.sets
    implied = _implied_types(done, saturation, hierarchy, nodes, asserted, by_use)
    extra = _implied_links(done, saturation)
    merged = np.flatnonzero(one != np.arange(seeds.size))
    if not (implied.nnz or len(merged) or any(map(len, extra))):
        return facts

    types = (asserted + implied).tocoo()
    # The top is implied wherever there is another type.
    real = (types.col > 0) | (np.bincount(types.row, minlength=len(nodes))[types.row] == 1)
    sets = incidence(types.row[real] + 1, types.col[real], (len(nodes) + 1, len(facts.types)))
    set_of: Ids = np.searchsorted(nodes, node) + 1
    named = len(seeds.names)
    unnamed = np.bincount(set_of[named:], facts.unnamed[facts.unnamed > 0], len(nodes) + 1)
    relations, values = (
        np.vstack(x) for x in zip((seeds.links.relations, seeds.links.values), extra, strict=True)
    )
    relations[:, ::2], values[:, 0] = one[relations[:, ::2]], one[values[:, 0]]
    sets, set_of, counted = used_sets(sets, set_of, unnamed.astype(np.int64))
    names, aliases = seeds.names[:], {}
    for each in merged.tolist():
        names[one[each]] = min(names[one[each]], names[each], key=by_preference)
    for each in np.union1d(merged, one[merged]).tolist():
        aliases[seeds.names[each]] = names[one[each]]
    found = Facts(
        names,
        facts.types,
        sets,
        set_of[:named],
        counted,
        facts.links
        and Links(relations, values, [*seeds.links.literals, *seeds.literals], no_pairs()),
        aliases,
        set_of[named:],
    )
    return found.take(np.flatnonzero(one[:named] == np.arange(named))) if len(merged) else found


def by_preference(name: str) -> tuple[bool, str]:
    """Of an individual's names, the first that is an IRI stands for it."""
    return name.startswith("_:"), name


def _implied_types(
    done: Materialisation,
    saturation: Saturation,
    hierarchy: Hierarchy,
    nodes: Ids,
    asserted: Sparse,
    by_use: bool,
) -> Sparse:
    """Node × type: those that the asserted ones do not lie under."""
    theory, seeds = saturation.theory, done.seeds
    classes, shape = theory.bottom, (len(nodes), theory.size)
    concepts = sorted(seeds.given.union(np.unique(done.tables[GIVEN].since()[1]).tolist()))
    concepts = [each for each in concepts if by_use or theory.role_of(each) is None]
    beyond = {c: {x for x in saturation.of(c) if 0 < x < classes} for c in concepts}
    for concept in filter(classes.__gt__, concepts):
        beyond[concept].difference_update(row(hierarchy.ancestors, concept).tolist())
    telling = [concept for concept in concepts if beyond[concept] or 0 < concept < classes]

    def matrix(holders: Ids, held: Ids) -> Sparse:
        return incidence(np.searchsorted(nodes, done.root[holders]), held, shape)

    told = asserted[:, :classes]
    given = matrix(*done.tables[GIVEN].since())
    for _, holders, held, _ in seeds.memberships([c for c in telling if beyond[c]]):
        given += matrix(holders, held)
    given = given > matrix(*done.tables[REFUSED].since())
    # What an asserted type implies is not refused one by one, so it goes for all that clash.
    entries, clashing = given.tocoo(), np.zeros(len(nodes), dtype=bool)
    for clashes in done.type_clashes:
        clashing[np.searchsorted(nodes, done.root[clashes.node])] = True
    sound = (entries.col >= classes) | ~clashing[entries.row]
    pairs = np.array([(c, x) for c in telling for x in beyond[c]], dtype=np.int64).reshape(-1, 2)
    implied = given[:, :classes] + incidence(
        entries.row[sound], entries.col[sound], shape
    ) @ incidence(pairs[:, 0], pairs[:, 1], (theory.size, classes))
    implied = implied > told
    touched = np.diff(implied.indptr) > 0
    implied = (implied > told.multiply(touched[:, None]).tocsr() @ hierarchy.ancestors).tocoo()
    real = implied.col > 0
    return incidence(implied.row[real], implied.col[real], asserted.shape)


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
