"""One plain line on why the schema makes an axiom plausible."""

from collections.abc import Iterator

import numpy as np

from axiomscore.arrays import Floats, Ids, Sparse, row
from axiomscore.prediction.schema.parents import SHOWN_CLUES
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.siblings import Siblings

_WORDING = dict(
    zip(
        SHOWN_CLUES,
        (
            "the label of {} calls it a kind of {}",
            "the definition of {} opens with {}",
            "the label of {} has all the words of {}",
            "the names and definition of {} have all the words of {}",
        ),
        strict=True,
    )
)


def text_reason(schema: Schema, name: str, meaning: Floats, parent: int, clues: Floats) -> str:
    """The most readable of the clues that hold. The confidence rests on all of them."""
    target = schema.name(parent)
    if clues[: len(SHOWN_CLUES)].any():
        return _WORDING[SHOWN_CLUES[np.flatnonzero(clues)[0]]].format(name, target)
    children, meanings = row(schema.children, parent), schema.lexicon.classes.meaning
    if not len(children):
        return f"{name} is described much like {target}"
    nearest = schema.name(children[np.argmax(meanings[children] @ meaning)])
    return f"of the classes under {target}, {nearest} is the most like {name}"


def parent_reason(schema: Schema, node: int, parent: int, clues: Floats) -> str:
    name, target, hierarchy = schema.name(node), schema.name(parent), schema.kb.hierarchy
    if not clues[: len(SHOWN_CLUES)].any():
        inside = _set(hierarchy.node_descendants, parent) - {parent}
        others = _set(hierarchy.node_parents, node) - inside - {0}
        siblings = set().union(*(_set(schema.children, own) for own in others)) - {node, parent}
        for kin, nodes in (("children", _set(schema.children, node)), ("siblings", siblings)):
            if 2 * (shared := len(nodes & inside)) > len(nodes):
                return f"{target} already has {shared} of {name}'s {len(nodes)} {kin}"
    return text_reason(schema, name, schema.lexicon.classes.meaning[node], parent, clues)


def doubt_reason(schema: Schema, node: int, parent: int) -> str:
    """The most readable sign that a parent is wrong. The confidence rests on many more."""
    name, target, texts = schema.name(node), schema.name(parent), schema.lexicon.classes
    if schema.opposed(np.array([node]), np.array([parent]))[0]:
        return f"the labels of {name} and {target} contradict each other"
    [under], [apart], [beside] = schema.analogies.of(np.array([node]), np.array([parent]))
    if apart > 3 * under + 1:
        count, how = (
            (beside, "siblings") if 2 * beside > apart else (apart, "not one under the other")
        )
        return f"{count} of the {apart + under} other pairs whose labels differ like this are {how}"
    siblings = np.array([x for x in row(schema.children, parent) if x != node], dtype=np.int64)
    lacking = sorted(_set(texts.label, parent) - _set(texts.named, node))
    counts = texts.named[siblings][:, lacking].sum(axis=0)
    if lacking and 2 * counts.max() > len(siblings) > 0:
        word, count = schema.lexicon.word(lacking[counts.argmax()]), int(counts.max())
        others = (
            f"{count} of the {len(siblings)} other classes"
            if siblings[1:].size
            else "the other class"
        )
        return f'{name} lacks the word "{word}", unlike {others} under {target}'
    return (
        f"by its name and description, {name} is unlike {target}"
        + " and the classes under it" * bool(len(siblings))
    )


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
