"""The terms that findings are about: by default the ontology's own."""

import re
from collections.abc import Sequence

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import SHACL
from axiomscore.axioms.terms import BOTTOM_DATA_PROPERTY, BOTTOM_PROPERTY, NOTHING, THING, parts_of
from axiomscore.curation.finding import UNTRACED, Finding, Standing
from axiomscore.ontology.ontology import Ontology

_OBO = re.compile(r"(https?://purl\.obolibrary\.org/obo/)([A-Za-z0-9]+)")
_BUILT_IN = {NOTHING, BOTTOM_PROPERTY, BOTTOM_DATA_PROPERTY}
_EXTENSION = re.compile(r"\.(owl|rdf|ttl|xml|owx|ofn|omn|obo)$")


class Scope:
    """The terms under `base_iris`; without any, the main file's and its namespace's."""

    def __init__(self, kb: Ontology, base_iris: Sequence[str] = ()) -> None:
        self._kb, self._guessed = kb, not base_iris
        self.bases = tuple(base_iris) or _own_namespace(kb)
        self._named = kb.origin.own.union(kb.data.properties, kb.data.data_properties)
        self.home: dict[Sort, Mask] = {}
        """Per term: it is usable and under the bases. These stand for their equivalents."""
        self.own: dict[Sort, Mask] = {}
        """Per term: it is usable and in scope."""
        for sort in Sort:
            terms = kb.signature.of(sort)
            self.home[sort] = terms.usable & np.array(
                [x.startswith(self.bases) for x in terms.iris], bool
            )
            self.own[sort] = terms.usable & np.array([*map(self.has, terms.iris)], bool)

    def covers(self, kind: Kind, *ids: Ids) -> Mask:
        """An own term may get a parent from elsewhere, but not a partner."""
        own = self.own[kind.sorts[0]]
        covered: Mask = own[ids[0]] & own[ids[-1] if kind.symmetric else ids[0]]
        return covered

    def touches(self, finding: Finding) -> bool:
        """Whether a fault is in scope. One that is guessed leaves out only the imports' own."""
        kb, operands = self._kb, [x for x in parts_of(finding.axiom) if isinstance(x, str)]
        if finding.standing not in (Standing.VIOLATED, Standing.UNSATISFIABLE):
            return True  # the other checks look at nothing else
        if (inside := THING in operands or any(map(self.has, operands))) or not self._guessed:
            return inside
        involved = [*operands, *(iri for group in finding.violators for iri in group.types)]
        classes = [kb.classes.ids[iri] for iri in involved if iri in kb.classes.ids]
        if any(group.chain == UNTRACED for group in finding.violators):
            return True
        named = [name for group in finding.violators for name in group.individuals]
        return (
            bool(self.own[Sort.CLASS][kb.hierarchy.ancestors[classes].indices].any())
            or not kb.origin.imported.issuperset({*operands, *named} - _BUILT_IN)
            or len(named) < sum(group.total for group in finding.violators)
        )

    @property
    def note(self) -> str:
        own, usable = self.own[Sort.CLASS].sum(), self._kb.classes.usable.sum()
        under = " or ".join(self.bases)
        if own == usable:
            return f"Findings cover all {usable:,} classes."
        if not under:
            return f"Findings cover {own:,} of {usable:,} classes: all but those of SHACL."
        terms = f"the terms{' of the main file and those' * self._guessed} under {under}"
        return f"Findings keep to {terms} ({own:,} of {usable:,} classes); --base-iri changes that."

    def has(self, iri: str) -> bool:
        if self._guessed and iri.startswith(SHACL):  # shapes often share a file with the ontology
            return SHACL in self.bases
        return iri.startswith(self.bases) or (self._guessed and iri in self._named)


def _own_namespace(kb: Ontology) -> tuple[str, ...]:
    iri = kb.origin.iri or ""
    if obo := _OBO.match(iri):
        guesses = [f"{obo[1]}{obo[2]}_"]
    else:
        whole = iri.rstrip("#/")
        guesses = [stem + end for stem in (whole, _EXTENSION.sub("", whole)) for end in "#/"]
    for guess in guesses if iri else ():
        for name in kb.classes.iris[1:]:
            # OBO ids are mostly in capitals, but not all: FBbt, NCBITaxon.
            if (start := name[: len(guess)]).lower() == guess.lower():
                return (start,)
    return ("",)
