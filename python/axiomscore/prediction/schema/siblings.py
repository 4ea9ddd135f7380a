"""The clues in a schema that two siblings are disjoint."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import Kind
from axiomscore.evidence.extents import cells
from axiomscore.prediction.confidence import confidence
from axiomscore.prediction.schema.matrices import lengths, summed
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.vectors import static_vectors
from axiomscore.prediction.schema.words import spaced

MAX_GROUP = 300
_ROLES = {
    "people": ("person", "occupation", "role", "worker", "user", "member", "author", "customer"),
    "organisations": ("organisation", "institution", "company"),
    "places": ("place", "region", "area"),
    "documents": ("document", "information", "publication", "work"),
}
"""What lies under such a class is often roles, of which one thing can have several."""
_VAGUE = ("thing", "entity", "concept", "object", "other")
_CHUNK = 1 << 14


class Siblings:
    """Every pair of nodes with a parent in common, once for each such parent."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        logic, children = schema.kb.logic, schema.children
        found = [np.empty((0, 3), dtype=np.int64)]
        for parent in np.flatnonzero(lengths(children) > 1).tolist():
            group = row(children, parent)
            group = group[schema.live[group]]
            if len(group) <= MAX_GROUP:
                one, other = np.triu_indices(len(group), 1)
                found.append(np.column_stack([group[one], group[other], np.full_like(one, parent)]))
        pairs = np.concatenate(found)
        # Nodes are numbered parents first, so only the right one can lie under the left.
        pairs = pairs[~logic.hierarchy.below(*schema.representative[pairs[:, 1::-1].T])]
        self.left, self.right, self.parent = pairs.T
        terms = schema.representative[self.left], schema.representative[self.right]
        self.disjoint = logic.disjoint(*terms)
        self.overlap = logic.share_descendant(*terms)
        defined = np.isin(np.arange(schema.size), schema.node[list(schema.kb.defined)])
        self.defined: Mask = defined[self.left] | defined[self.right]
        self.rejected = schema.rejected(Kind.DISJOINT, self.left, self.right)
        self.overlap |= cells(schema.namesakes, self.left, self.right) > 0
        self.open: Mask = ~(self.disjoint | self.overlap | self.rejected)

    def clues(self, yes: Mask | bool = False, no: Mask | bool = False) -> dict[str, Floats]:
        """For each pair, given these further pairs that are disjoint, and that are not."""
        disjoint, _ = self._shares(self.disjoint | yes)
        in_group, of_class = self._shares(self.overlap | self.rejected | no)
        return self._traits | {
            "disjoint pairs in the group": disjoint,
            "declared only elsewhere": (disjoint == 0)
            * np.sqrt(self.disjoint.sum() / (len(disjoint) + 1)),
            "nothing to go on": (disjoint == 0).astype(float),
            "overlapping pairs in the group": in_group,
            "overlapping pairs of the class": of_class,
        }

    def chances(self, yes: Mask | bool = False, no: Mask | bool = False) -> Floats:
        """The confidence in each pair, by the schema alone. 0 if it cannot be disjoint."""
        possible = ~(self.overlap | self.rejected | no)
        return confidence("disjoint", self.clues(yes, no)) * possible

    @cached_property
    def tally(self) -> tuple[Ids, Ids]:
        """By parent: how many pairs of its children are disjoint already, and of how many."""
        return np.bincount(self.parent, self.disjoint).astype(int), np.bincount(self.parent)

    def likeliest(self, chances: Floats) -> Ids:
        """The open pairs, best first. A pair with several parents in common comes once."""
        order = np.argsort(-chances, kind="stable")
        order = order[self.open[order]]
        keys = self.left[order] * self.schema.size + self.right[order]
        return order[np.sort(np.unique(keys, return_index=True)[1])]

    def _shares(self, marked: Mask) -> tuple[Floats, Floats]:
        """How many other pairs are marked in each one's group, and among either class's own."""
        sides, size = self._sides, len(marked)
        of_group = (np.bincount(self.parent, marked)[self.parent] - marked) / self.tally[1][
            self.parent
        ]
        counts = np.bincount(sides, np.tile(marked, 2))[sides].reshape(2, size) - marked
        of_class = counts / np.bincount(sides)[sides].reshape(2, size)
        return np.sqrt(of_group), np.sqrt(of_class.max(axis=0))

    @cached_property
    def _sides(self) -> Ids:
        """A number for each (parent, child): the left ones, then the right ones."""
        keys = np.tile(self.parent, 2) * self.schema.size + np.append(self.left, self.right)
        sides: Ids = np.unique(keys, return_inverse=True)[1]
        return sides

    @cached_property
    def _traits(self) -> dict[str, Any]:
        schema, left, right, parent = self.schema, self.left, self.right, self.parent
        texts, hierarchy = schema.lexicon.classes, schema.kb.hierarchy
        above, below = hierarchy.node_ancestors, hierarchy.node_descendants
        mixed, sizes = lengths(hierarchy.node_parents) > 1, lengths(below)
        sounds = static_vectors([spaced(entry.label) for entry in schema.lexicon.entries])

        def likeness(examples: Sequence[str]) -> Floats:
            best: Floats = (sounds @ static_vectors(examples).T).max(axis=1)
            return np.clip(best, 0, 1) ** 2 * schema.live

        roles = {
            name: above.multiply(likeness(examples)).max(axis=1).toarray().ravel()[parent]
            for name, examples in _ROLES.items()
        }
        vague, human = likeness(_VAGUE), likeness(_ROLES["people"])
        roles["people"] = np.maximum(roles["people"], np.sqrt(human[left] * human[right]))
        ends = np.concatenate([schema.kb.axioms(kind)[:, 1] for kind in (Kind.DOMAIN, Kind.RANGE)])
        has_properties = np.isin(np.arange(schema.size), schema.node[ends]) * 0.5
        mentioned = summed(list(texts.mentions.values()))
        alike, same_head = np.zeros((2, len(left)), dtype=np.float32)
        for start in range(0, len(left), _CHUNK):
            one, other = left[(span := slice(start, start + _CHUNK))], right[span]
            alike[span] = np.einsum("ij,ij->i", sounds[one], sounds[other])
            same_head[span] = lengths(texts.head[one].multiply(texts.head[other])) > 0
        return {
            "alike": np.maximum(alike, 0) ** 2,
            "same head": same_head,
            "opposed": schema.opposed(left, right),
            "one mentions the other": cells(mentioned + mentioned.T, left, right) > 0,
            "own properties": has_properties[left] + has_properties[right],
            "defined": self.defined,
            "several parents": mixed[left] | mixed[right],
            "other namespace": schema.namespace[left] != schema.namespace[right],
            **roles,
            "vague": np.maximum(vague[left], vague[right]),
            "at the top": parent == 0,
            "leaves": (sizes[left] == 1) * 0.5 + (sizes[right] == 1) * 0.5,
            "large ontology": np.full(len(left), max(0, np.log10(schema.size / 500))),
        }
