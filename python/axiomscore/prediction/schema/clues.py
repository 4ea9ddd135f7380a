"""The clues that a class lies under another: a shortlist of parents, and features for each."""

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
_ADJACENT = np.array([-3, -2, -1, 1, 2, 3])


class Shortlists(NamedTuple):
    """A row for each of some classes, and a column for each of its candidate parents."""

    parents: Ids
    open: Mask
    """False for padding: an ancestor, a descendant or a retired class."""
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

    def shortlists(self, nodes: Ids) -> Shortlists:
        """Candidates for a batch of classes. Memory grows with batch × all classes."""
        batch = _Batch(self, nodes)
        votes = batch.votes()
        merit = self._merit(nodes, votes)
        width = min(SHORTLIST, self.schema.size)
        parents = np.sort(np.argpartition(merit, -width)[:, -width:])
        merit = np.take_along_axis(merit, parents, axis=1)
        tallies = _gather([*votes, *batch.tallies()], parents)
        values = np.array([merit, *tallies, *batch.comparisons(parents)], dtype=np.float32)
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
        searches = [
            words.piece_vectors[nodes] @ words.by_piece,
            words.prose_vectors[nodes] @ words.by_prose,
            words.phrase_vectors[nodes] @ words.by_phrase,
            self.novel @ words.by_word,
        ]
        self.neighbours = [
            raised(greatest(refilled(s, s.data * (s.indices != nodes[owners(s)])), _NEIGHBOURS), 3)
            for s in searches
        ]
        """The classes most like each, by each measure."""
        self.pooled = unit(sum(self.neighbours), 1)
        # Terms that were minted together have adjacent IRIs.
        places = (schema.place[nodes, None] + _ADJACENT) % schema.size
        closeness = np.broadcast_to(1 / np.abs(_ADJACENT), places.shape)
        self.adjacent = from_rows(schema.in_order[places], closeness, schema.size)
        self.co_parents = self.parents @ clues.co_parents

    def votes(self) -> list[Sparse]:
        """Class × all classes: the clues that choose the shortlist."""
        clues, nodes, words = self.clues, self.nodes, self.clues.schema.words
        return [
            raised(words.named[nodes] @ words.name_shares, 6) @ words.owner,
            raised(words.opening[nodes] @ words.by_share, 6),
            self.neighbours[0],
            self.pooled @ clues.parents,
            self.pooled @ clues.telling,
            self.adjacent @ clues.parents,
            self.adjacent @ clues.telling,
            self.co_parents,
            self.co_parents @ clues.telling,
            clues.co_parents[nodes] @ clues.telling,
            self.label @ clues.parent_by_word,
            raised(words.phrase_vectors[nodes] @ clues.parent_by_phrase, 2),
            (self.parents + self.parents @ clues.parents) @ clues.child_shares,
        ]

    def tallies(self) -> list[Sparse]:
        """Class × all classes: more clues of that shape."""
        clues = self.clues
        return [
            *(found @ clues.parents for found in self.neighbours),
            *(unit(found, 1) @ clues.strictly_above for found in self.neighbours[:2]),
            clues.co_parents[self.nodes],
            self.novel @ clues.parent_by_word,
            raised(self.label, 2) @ clues.ancestor_by_word,
            raised(self.novel, 2) @ clues.ancestor_by_word,
        ]

    def comparisons(self, candidates: Ids) -> list[Floats | Mask]:
        """Class × shortlist: the clues that are only worth computing for a few candidates."""
        clues, nodes, schema = self.clues, self.nodes, self.clues.schema
        words, own, implied = schema.words, self.own, self.implied
        above, wanted = clues.above[nodes], [words.label_shares[nodes], unit(self.novel, 1)]
        expected = capped(self.pooled @ clues.above + above)
        pieces = capped(words.piece_vectors[nodes] * 1e6)
        sources = [own, words.named[nodes], capped(own + self.inherited), words.definition[nodes]]

        def dots(matrix: Sparse, *vectors: Sparse) -> list[Floats]:
            return _dots(matrix, candidates, vectors)

        weight = (words.label @ words.rarity)[candidates]
        numbers = words.numbers.sum(axis=1)[candidates]
        siblings, known_parents = dots(clues.parents, self.parents, above)
        return [
            # How much of the candidate's name the class has, and the other way round.
            *dots(words.label_shares, *sources, implied),
            *((weight - met) / 10 for met in dots(words.label_rarity, own, implied)),
            *(numbers - met for met in dots(words.numbers, own)),
            *dots(words.piece_shares, pieces),
            *dots(words.label, *wanted),
            *dots(clues.inherited, *wanted),
            *dots(words.label_vectors, self.label),
            *dots(words.phrase_vectors, words.phrase_vectors[nodes]),
            *dots(words.prose_vectors, words.prose_vectors[nodes]),
            *dots(words.first, words.first[nodes]),
            *dots(words.last, words.last[nodes], implied),
            # Where the two stand in the hierarchy.
            *dots(clues.ancestry, above, expected),
            *dots(clues.above, clues.ancestry[nodes], self.parents),
            siblings,
            known_parents / np.maximum(lengths(clues.parents)[candidates], 1),
            schema.namespace[nodes, None] == schema.namespace[candidates],
            1 / np.sqrt(1 + np.abs(schema.place[nodes, None] - schema.place[candidates])),
        ]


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


def _dots(matrix: Sparse, candidates: Ids, vectors: tuple[Sparse, ...]) -> list[Floats]:
    """The dot product of each class's row in each of `vectors` with its candidates' rows."""
    rows, (count, width) = matrix[candidates.ravel()], candidates.shape
    # With columns of its own for each class, one product with a vector gives them all.
    shift = np.repeat(np.arange(count) * rows.shape[1], np.diff(rows.indptr[::width]))
    parts = rows.data.astype(np.float32), rows.indices + shift, rows.indptr
    spread = csr_array(parts, (count * width, count * rows.shape[1]))
    return [(spread @ vector.toarray().ravel()).reshape(count, width) for vector in vectors]
