"""An axiom that rests a live term on an obsolete one."""

from collections.abc import Iterator

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, parts_of
from axiomscore.curation.changes import listing, replacing
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault
from axiomscore.ontology.ontology import Ontology


def check(context: Context) -> Iterator[Finding]:
    kb, label = context.kb, context.kb.signature.label
    obsolete = frozenset().union(*(kb.signature.of(sort).obsolete for sort in Sort))
    for axiom in context.axioms_with(obsolete):
        subject = _subject(axiom)
        if subject is None or subject in obsolete or not context.scope.has(subject):
            continue
        used = dict.fromkeys(x for x in parts_of(axiom) if isinstance(x, str) and x in obsolete)
        heirs = {iri: _replacements(kb, iri, obsolete) for iri in used}
        reasons = []
        for iri, others in heirs.items():
            advice = ", and names no replacement"
            if others:
                advice = f", and is replaced by {listing(map(label, others))}"
            elif near := kb.upkeep.alternatives.get(iri):
                advice = f"; consider {listing(map(label, near), 'or')}"
            reasons.append(f"{label(iri)} is obsolete{advice}")
        names = {iri: others[0] for iri, others in heirs.items() if len(others) == 1}
        is_known = len(names) == len(used) and subject not in names.values()
        change = replacing(kb, [axiom], names) if is_known else {}
        yield fault(axiom, Standing.OBSOLETE, "; ".join(reasons), used, **change)


def _subject(axiom: Axiom) -> str | None:
    """The term that an axiom describes. An obsolete term's equivalents are kept on purpose."""
    named = [each for each in axiom.operands if isinstance(each, str)]
    if axiom.kind is Kind.EQUIVALENT:
        return named[0] if len(named) == 1 else None
    describes = axiom.kind.startswith("Sub") or axiom.kind.endswith(("Domain", "Range"))
    return named[0] if describes and isinstance(axiom.operands[0], str) else None


def _replacements(kb: Ontology, iri: str, obsolete: frozenset[str]) -> list[str]:
    """A replacement may have been replaced in turn."""
    found = [iri]
    for each in found:
        if each in obsolete:
            found += [x for x in kb.upkeep.replacements.get(each, ()) if x not in found]
    return [each for each in found if each not in obsolete]
