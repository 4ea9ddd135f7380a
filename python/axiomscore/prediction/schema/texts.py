"""What classes and new terms are called and how they are defined, as matrices."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.axioms.vocabulary import Vocabulary, local_name
from axiomscore.prediction.schema.cells import Cells
from axiomscore.prediction.schema.matrices import (
    lengths,
    nearest,
    products,
    rarity,
    scaled,
    transposed,
    unit,
    uses,
)
from axiomscore.prediction.schema.vectors import TextModel, normalised, static_vectors
from axiomscore.prediction.schema.words import opposites, spaced, words

_COMMON = 1000
_OPENING = 8
"""A definition names its genus within about this many words."""
_LONGEST = 80
_MANY, _LEADING = 20_000, 80
_LEAD = re.compile(
    r"(?i)^(?:(?:an?|the|any|one)\s+)?"
    r"(?:(?:type|kind|form|group|class|subtype|member|variety) of\s+(?:(?:an?|the)\s+)?)?"
)
_LINKS = {"of", "in", "with", "to", "for", "from", "by", "due", "that", "which", "at"}
MENTIONS = (
    "is name",
    "ends label",
    "heads label",
    "in label",
    "in synonym",
    "genus",
    "in definition",
)


class Entry(NamedTuple):
    label: str
    definition: str = ""
    synonyms: Sequence[str] = ()
    """Exact ones."""
    loose_synonyms: Sequence[str] = ()


def entry_of(classes: Vocabulary, iris: Sequence[str]) -> Entry:
    """Of equivalent classes, the first leads. A local name counts too: labels may be foreign."""
    label, names = classes.label(iris[0]), [classes.label(iri) for iri in iris[1:]]
    names += [name for iri in iris for name in classes.synonyms.get(iri, ())]
    if (local := local_name(iris[0])).isalpha() and words(local) != words(label):
        names.append(local)
    loose = classes.loose_synonyms.get(iris[0], ())
    return Entry(label, classes.definitions.get(iris[0], ""), names, loose)


@dataclass(frozen=True)
class Texts:
    """A row for each entry. The first six have a column for each word."""

    label: Sparse
    first: Sparse
    head: Sparse
    named: Sparse
    """The words of the label and of all synonyms."""
    definition: Sparse
    opening: Sparse
    pieces: Sparse
    """Runs of four letters, which match "carcinoma" in "adenocarcinoma"."""
    phrases: Sparse
    mentions: dict[str, Sparse]
    """For each of `MENTIONS`, a column for each class: its whole name stands there."""
    sound: Floats
    """The label's vector."""
    meaning: Floats
    """That of all the text."""

    def __getitem__(self, rows: Ids) -> "Texts":
        parts = {name: x[rows] for name, x in vars(self).items() if name != "mentions"}
        return Texts(**parts, mentions={name: x[rows] for name, x in self.mentions.items()})


class Lexicon:
    """The texts of an ontology's classes, and a reader that puts new terms beside them."""

    def __init__(
        self,
        entries: Sequence[Entry],
        live: Mask,
        text_model: TextModel | None = None,
    ) -> None:
        self.entries, self.text_model, self._live = entries, text_model, live
        # Column 0 is for whatever only a new term has.
        self._ids = [{"": 0} for _ in range(3)]
        self._names: dict[tuple[str, ...], list[int]] = {}
        split = list(map(_Split.of, entries))
        for owner in np.flatnonzero(live).tolist():
            for name in dict.fromkeys(map(tuple, split[owner].exact)):
                for end in range(1, len(name)):
                    self._names.setdefault(name[:end], [])
                self._names.setdefault(name, []).append(owner)
        self.spellings = [" ".join(each.exact[0]) for each in split]
        """Each label's words."""
        meanings = self._meanings(entries)
        sound = static_vectors([spaced(each.label) for each in entries])
        # Less what all classes share, which a small ontology knows little of.
        self._centres = [x[live].sum(axis=0) / (live.sum() + 20) for x in (sound, meanings)]
        self.classes = own = self._texts(split, sound, meanings, True)
        self.rarity = rarity(own.named + own.opening)
        self._rarities = rarity(own.pieces), rarity(own.phrases)
        self.numbers = scaled(own.label, np.array([not word.isalpha() for word in self._ids[0]]))
        self.label_rarity = scaled(own.label, self.rarity)
        self.label_shares = unit(self.label_rarity, 1)
        self.vectors = self.weighted(own)
        self.piece_shares = unit(self.vectors["letters"], 1)
        # The commonest columns cost the most to search by, and say the least.
        self.index = {
            name: transposed(scaled(matrix, uses(matrix) <= _COMMON))
            for name, matrix in self.vectors.items()
        }

    def read(self, entries: Sequence[Entry]) -> Texts:
        sound = static_vectors([spaced(each.label) for each in entries])
        return self._texts(list(map(_Split.of, entries)), sound, self._meanings(entries), False)

    def weighted(self, texts: Texts) -> dict[str, Sparse]:
        """Vectors of length one, in which rare columns count most."""
        prose = scaled(texts.named, self.rarity) + scaled(texts.opening, self.rarity / 2)
        return {
            "words": unit(scaled(texts.label, self.rarity)),
            "letters": unit(scaled(texts.pieces, self._rarities[0])),
            "phrases": unit(scaled(texts.phrases, self._rarities[1])),
            "text": unit(prose + scaled(texts.definition, self.rarity * 0.7)),
        }

    def opposed(self, labels: Sparse, others: Sparse) -> Mask:
        """Row by row: one label negates a word of the other, or has its opposite in its place."""
        return lengths(((labels > others) @ self._opposites).multiply(others > labels)) > 0

    def nearest(self, texts: Texts, count: int) -> tuple[Ids, Floats]:
        """For each, the classes closest in meaning, and how close."""
        meanings = self.classes.meaning
        if len(meanings) < _MANY:
            return nearest(texts.meaning @ meanings.T, count)
        # The first dimensions hold most of the meaning, and take a third of the time to search.
        found = self._cells.nearest(texts.meaning[:, :_LEADING], 2 * count)
        return found, products(meanings, found, texts.meaning)

    @cached_property
    def _cells(self) -> Cells:
        return Cells(normalised(self.classes.meaning[:, :_LEADING]))

    def twins(self, texts: Texts) -> Ids:
        """For each, a class with one of its names, or with the words of its label; or else 0."""
        same = self.weighted(texts)["words"] @ self.vectors["words"].T > 0.9999
        found: Ids = (scaled(same, self._live) + texts.mentions["is name"]).argmax(axis=1)
        return found

    def word(self, column: int) -> str:
        return self._words[column]

    @cached_property
    def _words(self) -> list[str]:
        return list(self._ids[0])

    def contradicted(self, labels: Sparse) -> Sparse:
        """The words that would contradict each label."""
        return (labels @ self._opposites) > labels

    @cached_property
    def _opposites(self) -> Sparse:
        return opposites(self._ids[0])

    def _meanings(self, entries: Sequence[Entry]) -> Floats:
        texts = [
            ". ".join(filter(None, [spaced(x.label), x.definition or ", ".join(x.synonyms[:3])]))
            for x in entries
        ]
        return self.text_model.vectors(texts) if self.text_model else static_vectors(texts)

    def _texts(self, split: list["_Split"], sound: Floats, meaning: Floats, grow: bool) -> Texts:
        labels = [each.exact[0] for each in split]
        bags = [
            labels,
            [label[:1] for label in labels],
            [label[: _head_end(label)][-1:] for label in labels],
            [[word for name in each.exact + each.loose for word in name] for each in split],
            [each.definition for each in split],
            [each.definition[:_OPENING] for each in split],
            [
                [x[at : at + 4] for x in map(" {} ".format, label) for at in range(len(x) - 3)]
                for label in labels
            ],
            [list(map(" ".join, pairwise(["", *label, ""]))) for label in labels],
        ]
        tables = [self._ids[0]] * 6 + self._ids[1:]
        columns = [_numbered(bag, ids, grow) for bag, ids in zip(bags, tables, strict=True)]
        matrices = [
            incidence(*found, (len(split), len(ids)))
            for found, ids in zip(columns, tables, strict=True)
        ]
        size, found = len(self.entries), dict[tuple[int, int], float]()
        for row, each in enumerate(split):
            for kind, name, weight in self._mentions(each):
                for owner in self._names[name]:
                    place = row, kind * size + owner
                    found[place] = max(weight, found.get(place, 0))
        places = np.array(list(found), dtype=np.int32).reshape(-1, 2).T
        values = np.array(list(found.values()), dtype=np.float32)
        joined = csr_array((values, tuple(places)), (len(split), len(MENTIONS) * size))
        mentions = {
            name: joined[:, at * size : (at + 1) * size] for at, name in enumerate(MENTIONS)
        }
        vectors = (normalised(x - c) for x, c in zip((sound, meaning), self._centres, strict=True))
        return Texts(*matrices, mentions, *vectors)  # type: ignore[call-arg]

    def _mentions(self, split: "_Split") -> Iterator[tuple[int, tuple[str, ...], float]]:
        """The place in `MENTIONS`, the name, and how much of the text it makes up or how early."""
        label, head = split.exact[0], _head_end(split.exact[0])
        for at, text in enumerate(split.exact + split.loose):
            for start, name in self._found(text):
                end, share = start + len(name), len(name) / len(text)
                if share == 1 and at < len(split.exact):
                    yield 0, name, 1.0
                elif at:
                    yield 4, name, share * (1 if end == len(text) else 0.5)
                else:
                    yield 1 if end == len(label) else 2 if end == head else 3, name, share
        own, first = set(map(tuple, split.exact)), None
        for start, name in self._found(split.definition):
            if name not in own:
                yield 6, name, (1 - 0.5 ** len(name)) / (1 + start / 4)
                first = start if first is None else first
                if start < _OPENING and start <= first + 1:
                    yield 5, name, (1 - 0.5 ** len(name)) / (1 + start)

    def _found(self, text: list[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
        for start in range(len(text)):
            end = start + 1
            while end <= len(text) and (name := tuple(text[start:end])) in self._names:
                if self._names[name]:
                    yield start, name
                end += 1


class _Split(NamedTuple):
    exact: list[list[str]]
    """The label first."""
    loose: list[list[str]]
    definition: list[str]
    """From its genus on."""

    @staticmethod
    def of(entry: Entry) -> "_Split":
        text = entry.definition[: 10 * _LONGEST]
        if opening := re.match(r"(?i)(.{0,120}?)\s(?:is|are)\s", text):
            said = set(words(opening[1])) - {"a", "an", "the"}
            text = text[opening.end() :] if said and said <= set(words(entry.label)) else text
        return _Split(
            [words(name)[:_LONGEST] for name in (entry.label, *entry.synonyms)],
            [words(name)[:_LONGEST] for name in entry.loose_synonyms],
            words(_LEAD.sub("", text) + " ")[:_LONGEST],
        )


def _head_end(label: list[str]) -> int:
    """In "layer of cortex" the head is the word before "of"."""
    return next((at for at, word in enumerate(label) if at and word in _LINKS), len(label))


def _numbered(bags: Iterable[list[str]], ids: dict[str, int], grow: bool) -> tuple[Ids, Ids]:
    number = (lambda x: ids.setdefault(x, len(ids))) if grow else (lambda x: ids.get(x, 0))
    rows = [list(map(number, bag)) for bag in bags]
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    return owners, np.array([column for row in rows for column in row], dtype=np.int32)
