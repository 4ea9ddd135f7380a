"""What the ontology says about each node of a hierarchy, as numbers."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from axiomscore.arrays import Floats, Sparse
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.prediction.schema.vectors import static_vectors
from axiomscore.prediction.schema.words import spaced, words

# The product of two ancestor sets is quadratic, so a long one keeps only its two ends.
_HIGHEST, _NEAREST = 7, 3


@dataclass(frozen=True)
class Traits:
    """Each has one row for each node."""

    alone: Sparse
    """For a side's own effect: the node, its ancestors and the words of its labels."""
    paired: Sparse
    """To multiply with the other side's: the node and its ancestors."""
    shape: Floats
    """For the trees: depth, descendants, length of the label, amount of annotation."""
    sound: Floats
    """The label's vector."""


def traits_of(hierarchy: Hierarchy, terms: Vocabulary) -> Traits:
    ancestors = hierarchy.node_ancestors.astype(np.float32)
    counts = np.diff(ancestors.indptr)
    place = np.arange(ancestors.nnz) - np.repeat(ancestors.indptr[:-1], counts)
    ends = ancestors.copy()
    ends.data *= (place < _HIGHEST) | (place >= np.repeat(counts, counts) - _NEAREST)
    ends.eliminate_zeros()
    itself = sparse.eye_array(hierarchy.nodes, dtype=np.float32)
    labels = [terms.label(iri) for iri in terms.iris]
    # The empty word keeps the vocabulary from being empty.
    counter = TfidfVectorizer(analyzer=lambda text: ["", *words(text)], binary=True)
    wording = normalize(hierarchy.members @ counter.fit_transform(labels))
    annotations = [
        (iri in terms.labels) + (iri in terms.definitions) + len(terms.synonyms.get(iri, ()))
        for iri in terms.iris
    ]
    shape = [
        np.log(hierarchy.node_depth),
        np.log(np.diff(hierarchy.node_descendants.indptr)),
        np.minimum([len(labels[term]) for term in hierarchy.representative], 40),
        np.log1p(hierarchy.members @ np.array(annotations)),
    ]
    return Traits(
        sparse.hstack([itself, normalize(ancestors) * 0.5, wording * 0.5], "csr", np.float32),
        sparse.hstack([itself * 0.7, normalize(ends)], "csr", np.float32),
        np.column_stack(shape),
        static_vectors([spaced(labels[term]) for term in hierarchy.representative]),
    )
