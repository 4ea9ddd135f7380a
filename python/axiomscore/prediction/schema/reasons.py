"""One plain line on why the schema makes an axiom plausible."""

from collections.abc import Iterator

import numpy as np

from axiomscore.arrays import Ids, Sparse, row
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.siblings import Siblings


def parent_reason(schema: Schema, node: int, parent: int) -> str:
    """The most readable of the clues that hold. The score rests on all of them."""
    words, hierarchy = schema.words, schema.kb.hierarchy
    name, target = schema.name(node), schema.name(parent)
    wanted = _set(words.label, parent)
    if wanted and wanted <= _set(words.named, node):
        return f"the names of {name} have all the words of {target}"
    if wanted and wanted <= _set(words.definition, node):
        return f"the definition of {name} has all the words of {target}"
    inside = np.zeros(schema.size, dtype=bool)
    inside[row(hierarchy.node_descendants, parent)] = True
    inside[parent] = False
    children = row(schema.children, node)
    if 2 * inside[children].sum() > len(children):
        return f"{target} already has {inside[children].sum()} of {name}'s {len(children)} children"
    siblings = {
        sibling
        for own in row(hierarchy.node_parents, node).tolist()
        if own and not inside[own]
        for sibling in row(schema.children, own).tolist()
    } - {node, parent}
    shared = inside[list(siblings)].sum()
    if 2 * shared > len(siblings):
        return f"{target} already has {shared} of {name}'s {len(siblings)} siblings"
    likeness = words.label_vectors[[node]] @ words.by_word
    alike = likeness.data * inside[likeness.indices]
    if alike.any():
        nearest = schema.name(likeness.indices[alike.argmax()])
        return f"{name} is named like {nearest}, which is under {target}"
    return f"classes placed or described like {name} are under {target}"


def sibling_reasons(siblings: Siblings, pairs: Ids) -> Iterator[str]:
    schema = siblings.schema
    disjoint, total = siblings.tally
    for parent in siblings.parent[pairs].tolist():
        reason = f"siblings under {schema.name(parent)} with no common subclass"
        if disjoint[parent]:
            reason += f"; {disjoint[parent]} of the {total[parent]} pairs there are disjoint"
        yield reason


def _set(matrix: Sparse, node: int) -> set[int]:
    return set(row(matrix, node).tolist())
