"""What classes are called, as sparse matrices with a row for each node of the hierarchy."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.axioms.vocabulary import Vocabulary, local_name
from axiomscore.prediction.schema.matrices import lengths, rarity, scaled, transposed, unit, uses

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")
# "With or without" negates nothing.
_NEGATION = re.compile(r"\b(?:non|not|no|(?<!with or )without(?! or ))[\W_]+(?:(?:an?|the) )?")
_WORD = re.compile(r"[^\W_]+")
_PLURAL = re.compile(r"(?<=\w\w[^\Wsui])s\b")
_COMMON = 1000
_OPENING = 8
"""A definition names its genus within about this many words."""

_NEGATING_PREFIXES = ("non", "un", "in", "im", "ir", "a", "an", "anti", "dis")
# Whole words or prefixes: "hyper" and "hypo" make "hypertension" and "hypotension" opposites.
_OPPOSITES = [
    pair.split("/")
    for pair in (
        "hyper/hypo", "micro/macro", "intra/extra", "endo/exo", "pre/post", "homo/hetero",
        "uni/bi", "uni/multi", "mono/poly", "positive/negative", "male/female", "left/right",
        "upper/lower", "high/low", "large/small", "major/minor", "inner/outer", "input/output",
        "internal/external", "anterior/posterior", "superior/inferior", "dorsal/ventral",
        "proximal/distal", "benign/malignant", "acute/chronic", "dominant/recessive",
        "increased/decreased", "early/late", "public/private", "hot/cold",
    )
]  # fmt: skip


def words(text: str) -> list[str]:
    """Lower-case singular words. A negation fuses with the next word, so that it never matches."""
    if " " not in text:
        text = _CAMEL.sub(" ", text)
    text = _NEGATION.sub("non", text.casefold().replace("_", " "))
    return _WORD.findall(_PLURAL.sub("", text))


class Words:
    """Node × word matrices. `representative` is the class that lends each node its label."""

    def __init__(self, classes: Vocabulary, node: Ids, representative: Ids) -> None:
        iris = [classes.iris[term] for term in representative]
        labels = [words(classes.label(iri)) for iri in iris]
        names = [
            (owner, words(name))
            for owner, iri in zip(node.tolist(), classes.iris, strict=True)
            for name in (*_titles(classes, iri), *classes.synonyms.get(iri, ()))
        ]
        definitions = [words(classes.definitions.get(iri, "")) for iri in iris]
        found = {word for text in (*definitions, *(name for _, name in names)) for word in text}
        self._ids = {word: index for index, word in enumerate(sorted(found))}
        self.label = self._matrix(labels)
        self._titles = self._matrix(
            [word for title in _titles(classes, iri) for word in words(title)] for iri in iris
        )
        self.first = self._matrix(label[:1] for label in labels)
        self.last = self._matrix(label[-1:] for label in labels)
        self.definition = self._matrix(definitions)
        self.opening = self._matrix(definition[:_OPENING] for definition in definitions)
        names_by_word = self._matrix(name for _, name in names)
        owners = np.array([owner for owner, _ in names])
        self.owner = incidence(np.arange(len(names)), owners, (len(names), len(iris)))
        """Name × node: a row for each label and synonym."""
        self.named = (self.owner.T @ names_by_word).tocsr()
        """The words of all of a node's names."""
        self.rarity = rarity(self.named + self.opening)
        self.numbers = scaled(self.label, np.array([not w.isalpha() for w in self._ids]))
        # Runs of four letters match "carcinoma" in "adenocarcinoma".
        pieces = self.label @ _bag(_pieces(f" {word} ") for word in self._ids)
        phrases = _bag(map(" ".join, pairwise(["", *label, ""])) for label in labels)

        # Weighted by rarity: vectors have length one, and shares add up to one.
        self.label_rarity = scaled(self.label, self.rarity)
        self.label_vectors, self.label_shares = unit(self.label_rarity), unit(self.label_rarity, 1)
        self.piece_vectors = unit(scaled(pieces, rarity(pieces)))
        self.piece_shares = unit(self.piece_vectors, 1)
        self.phrase_vectors = unit(scaled(phrases, rarity(phrases)))
        self.prose_vectors = unit(scaled(self.named + self.definition, self.rarity))

        # Transposed, to search with.
        self.name_shares = transposed(unit(scaled(names_by_word, self.rarity), 1))
        self.by_share = transposed(self.label_shares)
        self.by_word, self.by_piece = _index(self.label_vectors), _index(self.piece_vectors)
        self.by_phrase, self.by_prose = _index(self.phrase_vectors), _index(self.prose_vectors)

    def opposed(self, left: Ids, right: Ids) -> Mask:
        """Whether one label negates a word of the other, or has its opposite in its place."""
        first, second = self._titles[left], self._titles[right]
        clashes = ((first > second) @ self._opposites).multiply(second > first)
        return lengths(clashes) > 0

    @cached_property
    def _opposites(self) -> Sparse:
        pairs = []
        for word, index in self._ids.items():
            # Short words meet by accident: "an" + "gel".
            prefixes = _NEGATING_PREFIXES if len(word) > 4 else ("non",)
            others = [prefix + word for prefix in prefixes]
            others += [b + word.removeprefix(a) for a, b in _OPPOSITES if word.startswith(a)]
            pairs += [(index, self._ids[other]) for other in others if other in self._ids]
        one, other = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        return incidence(np.append(one, other), np.append(other, one), (len(self._ids),) * 2)

    def _matrix(self, texts: Iterable[list[str]]) -> Sparse:
        return _bag(texts, self._ids)


def _titles(classes: Vocabulary, iri: str) -> list[str]:
    """The label, and the local name if that is other words: they may differ in language."""
    label, name = classes.label(iri), local_name(iri)
    return [label, name] if name.isalpha() and words(name) != words(label) else [label]


def _pieces(word: str) -> list[str]:
    return [word[at : at + 4] for at in range(len(word) - 3)]


def _index(vectors: Sparse) -> Sparse:
    """The transpose, without the commonest columns: they cost the most and say the least."""
    return transposed(scaled(vectors, uses(vectors) <= _COMMON))


def _bag(texts: Iterable[Iterable[str]], known: dict[str, int] | None = None) -> Sparse:
    ids = {} if known is None else known
    rows = [[ids.setdefault(token, len(ids)) for token in text] for text in texts]
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    return incidence(owners, columns, (len(rows), len(ids)))
