"""The clues that a class lies under another: a shortlist of parents, and features for each."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.prediction.schema.matrices import (
    capped,
    from_rows,
    greatest,
    lengths,
    owners,
    peaks,
    raised,
    rarity,
    refilled,
    scaled,
    transposed,
    unit,
    uses,
)
from axiomscore.prediction.schema.schema import Schema

SHORTLIST = 96
_NEIGHBOURS = 24
_NOISE = 1e-3
_TRAITS = (
    *("parents", "children", "ancestors", "descendants"),
    *("children's parents", "share of leaves", "words"),
)
_ADJACENT = np.array([-3, -2, -1, 1, 2, 3])


class Shortlists(NamedTuple):
    """A row for each of some classes, and a column for each of its candidate parents."""

    parents: Ids
    open: Mask
    """False for padding: an ancestor, a descendant or an obsolete class."""
    features: Floats


class Clues:
    """Reads a schema through the given edges, so an edge that is left out leaves no trace."""

    def __init__(self, schema: Schema, edges: Ids) -> None:
        self.schema = schema
        size, words = schema.size, schema.words
        child, parent = edges.T.astype(np.int32)
        self.parents = incidence(child, parent, (size, size)).astype(np.float32)
        self.children = transposed(self.parents)
        self.child_shares = unit(self.children, 1)
        itself = eye_array(size, dtype=np.float32, format="csr")
        self.above = Hierarchy(size, edges).ancestors.astype(np.float32)
        self.strictly_above = self.above - itself
        self.below = transposed(self.above)
        self.telling = scaled(self.strictly_above, rarity(self.above))
        """Each class's ancestors, weighted by how few classes share them."""
        self.ancestry = unit(self.telling, 1)
        self.co_parents = self.child_shares @ self.parents
        """Parent × parent: the share of the first one's children that the second has too."""
        self.inherited = capped(self.strictly_above @ words.label)
        per_use = 1 / (uses(words.label) + 1.0)
        self.parent_by_word = transposed(scaled(self.children @ words.label, per_use))
        self.ancestor_by_word = transposed(scaled((self.below - itself) @ words.label, per_use))
        self.parent_by_phrase = transposed(unit(self.children @ words.phrase_vectors))
        implied = transposed(scaled(transposed(self.inherited) @ words.label, per_use))
        self.implied = refilled(implied, implied.data * (implied.data > 0.2))
        """Word × word: how often a class with the first has an ancestor with the second."""
        counts = [lengths(m) for m in (self.parents, self.children, self.above, self.below)]
        of_children = [self.child_shares @ counts[0], self.child_shares @ (counts[1] == 0)]
        traits = np.column_stack([*counts, *of_children, lengths(words.label)])
        self.traits = np.log1p(traits, dtype=np.float32)
        # Without the noise most classes tie, which makes picking the best many times slower.
        noise = np.random.default_rng(0).random(size, dtype=np.float32) * _NOISE
        self._prior = np.where(schema.live, self.traits[:, 1] / 10 + noise, -np.inf)

    @property
    def names(self) -> list[str]:
        """Of the features, in the order of `Shortlists.features`."""
        batch = _Batch(self, top := np.zeros(1, dtype=np.int64))
        clues = ["votes", *batch.votes(), *batch.tallies(), *batch.comparisons(top[:, None])]
        traits = [f"{whose} {trait}" for whose in ("its", "own") for trait in _TRAITS]
        return [*clues, *(f"{clue}, relative" for clue in clues), *traits]

    def shortlists(self, nodes: Ids) -> Shortlists:
        """Candidates for a batch of classes. Memory grows with batch × all classes."""
        batch = _Batch(self, nodes)
        votes = list(batch.votes().values())
        merit = self._merit(nodes, votes)
        width = min(SHORTLIST, self.schema.size)
        parents = np.sort(np.argpartition(merit, -width)[:, -width:])
        merit = np.take_along_axis(merit, parents, axis=1)
        tallies = _gather([*votes, *batch.tallies().values()], parents)
        values = np.array([merit, *tallies, *batch.comparisons(parents).values()], dtype=np.float32)
        values = np.maximum(values, 0) * (merit >= 0)
        relative = values / (values.max(axis=2, keepdims=True) + np.float32(1e-6))
        traits = self.traits.T
        own = np.broadcast_to(traits[:, nodes, None], (len(traits), *parents.shape))
        features = np.concatenate([np.sqrt(values), relative, traits[:, parents], own])
        return Shortlists(parents, merit >= 0, np.ascontiguousarray(features.transpose(1, 2, 0)))

    def _merit(self, nodes: Ids, votes: list[Sparse]) -> Floats:
        """Class × all classes: the votes added up, or -1 where a parent is out of the question."""
        merit = np.tile(self._prior, (len(nodes), 1))
        for vote in votes:
            places = owners(vote) * self.schema.size + vote.indices
            np.add.at(merit.ravel(), places, np.sqrt(vote.data / (peaks(vote) + 1e-30)))
        merit[self.above[nodes].nonzero()] = merit[self.below[nodes].nonzero()] = -1
        return merit


class _Batch:
    """The clues about some classes; every matrix has a row for each."""

    def __init__(self, clues: Clues, nodes: Ids) -> None:
        self.clues, self.nodes = clues, nodes
        schema, words = clues.schema, clues.schema.words
        self.own = words.label[nodes].astype(np.float32)
        self.label = words.label_vectors[nodes]
        self.parents, self.inherited = clues.parents[nodes], clues.inherited[nodes]
        self.novel = unit(self.label - self.label.multiply(self.inherited))
        """The words that no present ancestor accounts for: they point to the missing one."""
        self.implied = capped(self.own + self.own @ clues.implied + self.inherited)
        searches = {
            "letters": words.piece_vectors[nodes] @ words.by_piece,
            "text": words.prose_vectors[nodes] @ words.by_prose,
            "phrases": words.phrase_vectors[nodes] @ words.by_phrase,
            "new words": self.novel @ words.by_word,
        }
        self.neighbours = {
            by: raised(
                greatest(refilled(s, s.data * (s.indices != nodes[owners(s)])), _NEIGHBOURS), 3
            )
            for by, s in searches.items()
        }
        """The classes most like each, by each measure."""
        self.pooled = unit(sum(self.neighbours.values()), 1)
        # Terms that were minted together have adjacent IRIs.
        places = (schema.place[nodes, None] + _ADJACENT) % schema.size
        closeness = np.broadcast_to(1 / np.abs(_ADJACENT), places.shape)
        self.adjacent = from_rows(schema.in_order[places], closeness, schema.size)
        self.co_parents = self.parents @ clues.co_parents

    def votes(self) -> dict[str, Sparse]:
        """Class × all classes: the clues that choose the shortlist."""
        clues, nodes, words = self.clues, self.nodes, self.clues.schema.words
        return {
            "name in names": raised(words.named[nodes] @ words.name_shares, 6) @ words.owner,
            "name opens definition": raised(words.opening[nodes] @ words.by_share, 6),
            "alike in letters": self.neighbours["letters"],
            "parent of the alike": self.pooled @ clues.parents,
            "ancestor of the alike": self.pooled @ clues.telling,
            "parent of adjacent IRIs": self.adjacent @ clues.parents,
            "ancestor of adjacent IRIs": self.adjacent @ clues.telling,
            "parent of siblings": self.co_parents,
            "ancestor of siblings": self.co_parents @ clues.telling,
            "ancestor of children": clues.co_parents[nodes] @ clues.telling,
            "parent by words": self.label @ clues.parent_by_word,
            "parent by phrases": raised(words.phrase_vectors[nodes] @ clues.parent_by_phrase, 2),
            "sibling or uncle": (self.parents + self.parents @ clues.parents) @ clues.child_shares,
        }

    def tallies(self) -> dict[str, Sparse]:
        """Class × all classes: more clues of that shape."""
        clues, alike = self.clues, list(self.neighbours.items())
        return {
            **{f"parent of the alike in {by}": found @ clues.parents for by, found in alike},
            **{
                f"above the alike in {by}": unit(x, 1) @ clues.strictly_above for by, x in alike[:2]
            },
            "parent of children": clues.co_parents[self.nodes],
            "parent by new words": self.novel @ clues.parent_by_word,
            "ancestor by words": raised(self.label, 2) @ clues.ancestor_by_word,
            "ancestor by new words": raised(self.novel, 2) @ clues.ancestor_by_word,
        }

    def comparisons(self, candidates: Ids) -> dict[str, Floats | Mask]:
        """Class × shortlist: the clues that are only worth computing for a few candidates."""
        clues, nodes, schema = self.clues, self.nodes, self.clues.schema
        words, above = schema.words, clues.above[nodes]
        own, implied = {"label": self.own}, {"implied words": self.implied}
        wanted = {"words": words.label_shares[nodes], "new words": unit(self.novel, 1)}
        sources = own | {"names": words.named[nodes], "lineage": capped(self.own + self.inherited)}
        sources |= {"definition": words.definition[nodes]} | implied

        def dots(name: str, matrix: Sparse, vectors: dict[str, Sparse]) -> dict[str, Floats]:
            found = _dots(matrix, candidates, vectors.values())
            return {f"{name} {key}": dot for key, dot in zip(vectors, found, strict=True)}

        def alike(name: str, matrix: Sparse, **more: Sparse) -> dict[str, Floats]:
            return dots(name, matrix, {"alike": matrix[nodes], **more})

        weight = (words.label @ words.rarity)[candidates]
        lacking = dots("weight missing from", words.label_rarity, own | implied)
        [numbers] = _dots(words.numbers, candidates, [self.own])
        siblings, known = _dots(clues.parents, candidates, [self.parents, above])
        expected = {"ancestors": above, "expected": capped(self.pooled @ clues.above + above)}
        return {
            # How much of the candidate's name the class has, and the other way round.
            **dots("its name in", words.label_shares, sources),
            **{name: (weight - met) / 10 for name, met in lacking.items()},
            "numbers missing": words.numbers.sum(axis=1)[candidates] - numbers,
            **dots(
                "its", words.piece_shares, {"letters": capped(words.piece_vectors[nodes] * 1e6)}
            ),
            **dots("its label has", words.label, wanted),
            **dots("its ancestors have", clues.inherited, wanted),
            **alike("labels", words.label_vectors),
            **alike("phrases", words.phrase_vectors),
            **alike("texts", words.prose_vectors),
            **alike("first word", words.first),
            **alike("last word", words.last, implied=self.implied),
            # Where the two stand in the hierarchy.
            **dots("its ancestry in", clues.ancestry, expected),
            **dots(
                "under", clues.above, {"ancestry": clues.ancestry[nodes], "parents": self.parents}
            ),
            "shared parents": siblings,
            "known parents": known / np.maximum(lengths(clues.parents)[candidates], 1),
            "same namespace": schema.namespace[nodes, None] == schema.namespace[candidates],
            "near IRI": 1
            / np.sqrt(1 + np.abs(schema.place[nodes, None] - schema.place[candidates])),
        }


def _gather(matrices: list[Sparse], columns: Ids) -> list[Floats]:
    """Each matrix's entries at the given columns of each row."""
    count, width = columns.shape
    slots = np.full(matrices[0].shape, width, dtype=np.uint8)
    np.put_along_axis(slots, columns, np.arange(width), axis=1)
    found = np.zeros((len(matrices), count, width + 1), dtype=np.float32)
    for target, matrix in zip(found, matrices, strict=True):
        rows = owners(matrix)
        target[rows, slots.take(rows * slots.shape[1] + matrix.indices)] = matrix.data
    return list(found[:, :, :width])


def _dots(matrix: Sparse, candidates: Ids, vectors: Iterable[Sparse]) -> list[Floats]:
    """The dot product of each class's row in each of `vectors` with its candidates' rows."""
    rows, (count, width) = matrix[candidates.ravel()], candidates.shape
    # With columns of its own for each class, one product with a vector gives them all.
    shift = np.repeat(np.arange(count) * rows.shape[1], np.diff(rows.indptr[::width]))
    parts = rows.data.astype(np.float32), rows.indices + shift, rows.indptr
    spread = csr_array(parts, (count * width, count * rows.shape[1]))
    return [(spread @ vector.toarray().ravel()).reshape(count, width) for vector in vectors]
