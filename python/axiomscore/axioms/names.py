"""From the names that people write to IRIs, and back."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import Self

from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.namespaces import OBO, RDFS, USUAL_PREFIXES, XSD, is_datatype
from axiomscore.axioms.tokens import unquote
from axiomscore.axioms.vocabulary import Signature, Vocabulary, local_name, quoted
from axiomscore.errors import AxiomScoreError

BARE_IRI = re.compile(r"(?:[a-zA-Z][\w+.-]*://|urn:|file:)\S*")
_OBO_ID = re.compile(r"([A-Za-z][\w.-]*):([\w.-]+)")
_BUILT_IN = {
    "Literal": RDFS + "Literal",
    **{
        name: XSD + name
        for name in ("string", "boolean", "integer", "int", "decimal", "float", "double")
    },
    **{name: XSD + name for name in ("date", "dateTime")},
}
_CHOICES = 8


class Names:
    """Resolves full IRIs, prefixed names, OBO ids, local names and 'quoted labels'.

    `prefixes` take precedence over the ontology's, and those over the usual ones. With
    `individuals`, those too can go by label or local name; they are read only if one does.
    """

    def __init__(
        self,
        signature: Signature,
        prefixes: Mapping[str, str] | None = None,
        individuals: Callable[[], Vocabulary] | None = None,
    ) -> None:
        self.signature = signature
        self.prefixes = {**USUAL_PREFIXES, **signature.prefixes, **(prefixes or {})}
        self._terms = {sort: _Index(signature.of(sort), sort) for sort in Sort}
        self._individuals = individuals and cache(lambda: _Index(individuals(), "individual"))
        self._strict = True

    def allowing_unknown(self) -> Self:
        """Names under which a full or prefixed IRI need not be in the ontology."""
        lenient = copy(self)
        lenient._strict = False
        return lenient

    def resolve(self, name: str, sort: Sort = Sort.CLASS) -> str:
        return self._resolve(name, self._terms[sort])

    def individual(self, name: str) -> str:
        if self._individuals is not None:
            return self.expand(name) or self._resolve(name, self._individuals())
        if iri := self.expand(name) or (name[:1] != "'" and self.expand(f":{name}")):
            return iri
        raise AxiomScoreError(f"write the individual {name} as a full IRI or with a known prefix")

    def datatype(self, name: str) -> str:
        if iri := self.expand(name) or _BUILT_IN.get(name):
            return iri
        raise AxiomScoreError(f"unknown datatype {name}; write it like xsd:integer")

    def knows(self, name: str, sort: Sort) -> bool:
        return bool(self._matches(name, self._terms[sort]))

    def expand(self, name: str) -> str | None:
        """The IRI that a name spells out, known or not."""
        if name.startswith("<") and name.endswith(">"):
            return name[1:-1]
        prefix, colon, rest = name.partition(":")
        if colon and BARE_IRI.fullmatch(name):
            return name
        return self.prefixes[prefix] + rest if colon and prefix in self.prefixes else None

    def shorten(self, iri: str) -> str:
        """A short name that resolves to the IRI again."""
        for namespace, prefix in self._namespaces:
            if iri.startswith(namespace) and re.fullmatch(r"[\w.-]+", iri[len(namespace) :]):
                return f"{prefix}:{iri[len(namespace) :]}"
        return f"<{iri}>"

    def display(self, iri: str) -> str:
        """The short name, and beside it the label if that says more."""
        return self.shorten(iri) + _label_note(iri, self.signature)

    @cached_property
    def _namespaces(self) -> list[tuple[str, str]]:
        pairs = [(namespace, prefix) for prefix, namespace in self.prefixes.items()]
        return sorted(pairs, key=lambda pair: (-len(pair[0]), len(pair[1]), pair[1]))

    def _matches(self, name: str, index: "_Index") -> Sequence[str]:
        if (iri := self.expand(name)) is not None:
            return [iri] if iri in index.terms.ids else []
        if _is_quoted(name):
            text = unquote(name)
            return index.labels.get(text) or index.local_names.get(text) or index.like(text)
        if obo_id := _OBO_ID.fullmatch(name):
            iri = OBO + "_".join(obo_id.groups())
            return [iri] if iri in index.terms.ids else index.local_names.get(iri[len(OBO) :], [])
        return index.local_names.get(name) or index.labels.get(name) or index.like(name)

    def _resolve(self, name: str, index: "_Index") -> str:
        found = self._matches(name, index)
        if len(found) > 1:
            found = [iri for iri in found if iri not in index.terms.obsolete] or found
        if len(found) == 1:
            return found[0]
        if found:
            choices = ", ".join(map(self.shorten, found[:_CHOICES]))
            more = f" and {len(found) - _CHOICES} more" if len(found) > _CHOICES else ""
            raise AxiomScoreError(f"{name} is ambiguous; write one of {choices}{more}")
        iri, obo_id = self.expand(name), _OBO_ID.fullmatch(name)
        if iri is None and obo_id and obo_id[2].isdigit():
            iri = OBO + "_".join(obo_id.groups())
        if iri and not self._strict:
            return iri
        raise AxiomScoreError(self._unknown(name, iri, index))

    def _unknown(self, name: str, iri: str | None, index: "_Index") -> str:
        cause = f"unknown {index.noun} {name[:200]}"
        for other in self._terms.values():
            if other is not index and self._matches(name, other):
                return f"{cause}; the ontology has it as a {other.noun}"
        if iri and is_datatype(iri):
            return f"{cause}; it is a datatype"
        if iri is None and ":" in name and not _is_quoted(name):
            prefix = name.partition(":")[0][:50]
            cause += f" (the prefix {prefix}: is not declared; add --prefix {prefix}=IRI)"
        text = unquote(name) if _is_quoted(name) else local_name(iri or name)
        if nearest := index.nearest(text):
            cause += f"; the nearest is <{nearest}>{_label_note(nearest, index.terms)}"
        return cause


def _label_note(iri: str, terms: Vocabulary | Signature) -> str:
    label = terms.label(iri)
    return f" {quoted(label)}" if _fold(label) != _fold(local_name(iri)) else ""


def _is_quoted(name: str) -> bool:
    return len(name) > 1 and name[0] == name[-1] and name[0] in "'\""


def _fold(text: str) -> str:
    return re.sub(r"[\s_]+", "", text.casefold())


def _trigrams(text: str) -> set[str]:
    padded = f"  {text} "
    return {padded[start : start + 3] for start in range(len(padded) - 2)}


class _Index:
    """Look-ups into one vocabulary, each built when first needed."""

    def __init__(self, terms: Vocabulary, noun: str) -> None:
        self.terms = terms
        self.noun = noun
        self._nearest: dict[str, str | None] = {}

    @cached_property
    def local_names(self) -> dict[str, list[str]]:
        return _grouped([(local_name(iri), iri) for iri in self.terms.iris])

    @cached_property
    def labels(self) -> dict[str, list[str]]:
        return _grouped([(label, iri) for iri, label in self.terms.labels.items()])

    def like(self, text: str) -> list[str]:
        """The terms with such a label, or else such a synonym, but for case and spacing."""
        found = self._other_labels.get(text) or self._folded_labels.get(_fold(text))
        return found or self._folded_synonyms.get(_fold(text), [])

    def nearest(self, text: str) -> str | None:
        text = _fold(text[:200])
        if text not in self._nearest:
            # Comparing with every name is slow, so shortlist by the rarest shared trigrams.
            lists = [
                self._postings[gram] for gram in sorted(_trigrams(text)) if gram in self._postings
            ]
            shared = Counter(name for names in sorted(lists, key=len)[:12] for name in names)
            shortlist = [name for name, _ in shared.most_common(30)] or list(self._spellings)[:30]
            best = max(
                shortlist, key=lambda n: SequenceMatcher(None, n, text).ratio(), default=None
            )
            self._nearest[text] = None if best is None else self._spellings[best]
        return self._nearest[text]

    @cached_property
    def _folded_labels(self) -> dict[str, list[str]]:
        labels = (*self.labels.items(), *self._other_labels.items())
        return _grouped([(_fold(label), iri) for label, iris in labels for iri in iris])

    @cached_property
    def _other_labels(self) -> dict[str, list[str]]:
        return _grouped([(x, iri) for iri, texts in self.terms.other_labels.items() for x in texts])

    @cached_property
    def _folded_synonyms(self) -> dict[str, list[str]]:
        synonyms = (*self.terms.synonyms.items(), *self.terms.foreign_synonyms.items())
        return _grouped([(_fold(text), iri) for iri, texts in synonyms for text in texts])

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spellings = {_fold(s): iri for iri, others in self.terms.synonyms.items() for s in others}
        for names in (self.labels, self.local_names):
            spellings.update((_fold(name), iris[0]) for name, iris in names.items())
        return spellings

    @cached_property
    def _postings(self) -> dict[str, list[str]]:
        # Shortest first, so that among equal overlaps the closest fit is shortlisted.
        names = sorted(self._spellings, key=len)
        return _grouped([(gram, name) for name in names for gram in _trigrams(name)])


def _grouped(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, member in dict.fromkeys(pairs):
        groups[key].append(member)
    return dict(groups)
