"""The terms that findings are about: by default the ontology's own."""

import re
from collections.abc import Sequence

import numpy as np

from axiomscore.arrays import Mask
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import THING, Axiom
from axiomscore.ontology.ontology import Ontology

_OBO = re.compile(r"(https?://purl\.obolibrary\.org/obo/)([A-Za-z0-9]+)")
_EXTENSION = re.compile(r"\.(owl|rdf|ttl|xml|owx|ofn|omn|obo)$")


class Scope:
    """With no `base_iris`, they are told from the ontology's IRI. An empty one covers all."""

    def __init__(self, kb: Ontology, base_iris: Sequence[str]) -> None:
        self.bases = tuple(base_iris) or _own_namespace(kb)
        self.own: dict[Sort, Mask] = {}
        """Per term: it is in scope, not deprecated, and not the top."""
        self.usable: dict[Sort, Mask] = {}
        """Per term: a suggestion may name it."""
        for sort in (Sort.CLASS, Sort.PROPERTY):
            terms = kb.signature.of(sort)
            self.usable[sort] = np.array([iri not in terms.deprecated for iri in terms.iris])
            self.usable[sort][0] = False
            inside = np.array([iri.startswith(self.bases) for iri in terms.iris])
            self.own[sort] = self.usable[sort] & inside

    def covers(self, kind: Kind, left: int, right: int) -> bool:
        """An own term may get a parent from elsewhere, but not a partner."""
        own = self.own[kind.sorts[0]]
        return bool(own[left] and (not kind.symmetric or own[right]))

    def touches(self, axiom: Axiom) -> bool:
        """Whether an asserted axiom is about a term in scope, or about everything."""
        return any(str(iri).startswith((*self.bases, THING)) for iri in axiom.operands)

    @property
    def note(self) -> str:
        own, usable = (int(masks[Sort.CLASS].sum()) for masks in (self.own, self.usable))
        if own == usable:
            under = f", under {' or '.join(self.bases)}" if all(self.bases) else ""
            return f"Findings cover all {usable:,} classes{under}."
        return (
            f"Findings keep to the terms under {' or '.join(self.bases)} "
            f"({own:,} of {usable:,} classes); --base-iri changes that."
        )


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
