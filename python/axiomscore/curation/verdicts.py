"""From a curator's verdicts to decisions: on a suggestion, or on a fault and its violators."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence

from axiomscore.axioms.decisions import Decision, Topic, Verdict
from axiomscore.axioms.kinds import CLASS_KINDS
from axiomscore.axioms.terms import BOTTOM_PROPERTY, NOTHING, Axiom
from axiomscore.axioms.vocabulary import quoted
from axiomscore.curation.finding import Finding
from axiomscore.curation.pipeline import Pipeline
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.ontology import Ontology
from axiomscore.reasoning.reasoner import Unanswered

log = logging.getLogger(__name__)


def decisions_for(
    kb: Ontology,
    verdicts: Sequence[Decision],
    earlier: Sequence[Decision],
    faults: Sequence[Finding],
    pipeline: Callable[[], Pipeline],
    force: bool,
) -> list[Decision]:
    """`faults` are those that the curator has in hand. `pipeline` is called only if needed."""
    axioms = {each.axiom for each in verdicts}
    unseen = axioms - {each.axiom for each in faults}
    if any(_is_stated(kb, each) or each.kind not in CLASS_KINDS for each in unseen):
        faults = [*pipeline().faults, *faults]
    held = {(each.axiom, each.topic): each for each in earlier}
    found = {each.axiom.ordered(): each for each in faults}
    for axiom in axioms:
        if not (axiom.is_atomic or axiom in found or (axiom, Topic.AUDIT) in held):
            cause = "a decision is about named terms, or about a finding of audit"
            raise AxiomScoreError(f"{cause}, and {kb.signature.labelled(axiom)} is neither")
    new = [x for each in verdicts for x in _decisions(kb, each, found.get(each.axiom), held)]
    added = [x.axiom for x in new if (x.verdict, x.topic) == (Verdict.ACCEPT, Topic.SUGGEST)]
    if added and not force:
        accepted = [x for x in earlier if x.verdict is Verdict.ACCEPT and x.axiom not in axioms]
        _refuse_unsafe(pipeline(), accepted, added)
    return new


def _refuse_unsafe(pipeline: Pipeline, earlier: list[Decision], axioms: list[Axiom]) -> None:
    signature, advice = (
        pipeline.context.kb.signature,
        "nothing was recorded; --force accepts it anyway",
    )
    try:
        objections = pipeline.selection(earlier).objections(axioms)
    except Unanswered as error:
        raise AxiomScoreError(f"its safety is not checked: {error.cause}; {advice}") from None
    if objections:
        lines = (f"cannot accept {signature.labelled(x)}: {why}" for x, why in objections.items())
        raise AxiomScoreError(f"{'; '.join(lines)}; {advice}")


def _is_stated(kb: Ontology, axiom: Axiom) -> bool:
    """An emptiness counts as stated: it is a finding of audit, never a suggestion."""
    if (ids := kb.signature.ids(axiom)) is None:
        return not axiom.is_atomic or not {NOTHING, BOTTOM_PROPERTY}.isdisjoint(axiom.operands)
    asserted = kb.axioms(axiom.kind) == (sorted(ids) if axiom.kind.symmetric else ids)
    return bool(asserted.all(axis=1).any())


def _decisions(
    kb: Ontology, new: Decision, fault: Finding | None, held: Mapping[tuple[Axiom, Topic], Decision]
) -> Iterator[Decision]:
    """A verdict on what the ontology states is about its fault, unless it was a suggestion once."""
    axiom, earlier = new.axiom, held.get((new.axiom, Topic.SUGGEST))
    new = new._replace(note=new.note or axiom.render(lambda iri: quoted(kb.signature.label(iri))))
    is_suggestion = earlier and (earlier.verdict is Verdict.ACCEPT or not fault)
    is_suggestion = is_suggestion or new.verdict is Verdict.REJECT_BRANCH
    if is_suggestion or not (fault or _is_stated(kb, axiom)):
        yield new
        if earlier and new.verdict is not Verdict.ACCEPT and _is_stated(kb, axiom):
            log.warning(
                "%s leaves the ontology only when `decide -o` rewrites its module",
                kb.signature.labelled(axiom),
            )
        if not fault:
            return
    elif not fault and kb.signature.ids(axiom):
        advice = "to set aside violators in other files, give those as --data"
        log.warning("no individual violates %s here; %s", kb.signature.labelled(axiom), advice)
    seen = held.get((axiom, Topic.AUDIT), new).violators or frozenset()
    yield new._replace(topic=Topic.AUDIT, violators=seen | (fault.digests if fault else seen))
