"""From a curator's verdicts to decisions: on a suggestion, or on a fault and what mends it."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from axiomscore.axioms.decisions import Decision, Topic, Verdict, digest
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.terms import BOTTOM_DATA_PROPERTY, BOTTOM_PROPERTY, NOTHING, THING, Axiom
from axiomscore.axioms.vocabulary import Signature, quoted
from axiomscore.curation.finding import Finding, Standing
from axiomscore.curation.pipeline import Pipeline
from axiomscore.curation.questions.parents import about_edge, misplaced
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.ontology import Ontology

log = logging.getLogger(__name__)


def decisions_on(
    finding: Finding, verdict: Verdict, signature: Signature, note: str = ""
) -> list[Decision]:
    """To accept a fault is to accept its change. Duplicates are decided as a suggestion is."""
    axiom = finding.axiom.ordered()
    if not is_fault(finding):
        return [_noted(Decision(axiom, verdict, note), signature)]
    found = [Decision(axiom, verdict, note, Topic.AUDIT, frozenset(finding.digests))]
    if verdict is Verdict.ACCEPT:
        found += _change(axiom, finding.remove, finding.add, note)
    return [_noted(each, signature) for each in found]


def is_fault(finding: Finding) -> bool:
    return finding.level is not None and finding.standing is not Standing.DUPLICATE


def decisions_for(
    kb: Ontology,
    verdicts: Sequence[Decision],
    earlier: Sequence[Decision],
    faults: Sequence[Finding],
    pipeline: Callable[[], Pipeline],
) -> list[Decision]:
    """`faults` are those that the curator has in hand. `pipeline` is called only if needed."""
    held, new = {(each.axiom, each.topic): each for each in earlier}, list[Decision]()
    found = {each.axiom.ordered(): each for each in faults}
    audited = cache(lambda: {x.axiom.ordered(): x for x in pipeline().audit.faults})
    removals = {x.axiom for x in verdicts if x.topic is Topic.REMOVE}
    for each in verdicts:
        axiom, fault = each.axiom, found.get(each.axiom)
        replaced = [
            x for x in removals if x.kind is axiom.kind and x.operands[0] == axiom.operands[0]
        ]
        if each.topic is Topic.REMOVE:
            if not kb.states(axiom):
                raise AxiomScoreError(f"the ontology does not state {kb.signature.labelled(axiom)}")
            new += _change(axiom, [axiom], (), each.note)
        elif replaced and each.verdict is Verdict.ACCEPT and not kb.states(axiom):
            new += _change(min(replaced), (), [axiom], each.note)
        else:
            if not fault and (_is_stated(kb, axiom) or axiom.kind not in CLASS_KINDS[:2]):
                fault = audited().get(axiom)
            if not (
                fault
                or axiom.is_atomic
                or kb.signature.knows(axiom)
                or (axiom, Topic.AUDIT) in held
            ):
                cause = "a decision is about named terms, class expressions, or a finding of audit"
                raise AxiomScoreError(
                    f"{cause}, and {kb.signature.labelled(axiom)} is none of these"
                )
            new += _decisions(kb, each, fault, held, pipeline)
    return [_noted(each, kb.signature) for each in new]


def with_seen(new: Sequence[Decision], earlier: Sequence[Decision]) -> list[Decision]:
    """A verdict on a fault still covers what an earlier one saw."""
    seen = {x.axiom: x.violators or frozenset() for x in earlier if x.topic is Topic.AUDIT}
    return [
        x._replace(violators=x.violators | seen.get(x.axiom, frozenset()))
        if x.topic is Topic.AUDIT and x.violators is not None
        else x
        for x in new
    ]


def _change(
    fault: Axiom, remove: Sequence[Axiom], add: Sequence[Axiom], note: str
) -> list[Decision]:
    mends = frozenset([digest(str(fault))])
    return [
        Decision(each.ordered(), Verdict.ACCEPT, note, topic, mends)
        for topic, axioms in ((Topic.REMOVE, remove), (Topic.ADD, add))
        for each in axioms
    ]


def _noted(decision: Decision, signature: Signature) -> Decision:
    return decision._replace(
        note=decision.note or decision.axiom.render(lambda iri: quoted(signature.label(iri)))
    )


def _is_stated(kb: Ontology, axiom: Axiom) -> bool:
    """An emptiness, or a want of parents, counts as stated: it is never a suggestion."""
    if (ids := kb.signature.ids(axiom)) is None:
        is_empty = not {NOTHING, BOTTOM_PROPERTY, BOTTOM_DATA_PROPERTY}.isdisjoint(axiom.operands)
        return is_empty or kb.states(axiom) or not (axiom.is_atomic or kb.signature.knows(axiom))
    asserted = kb.axioms(axiom.kind) == (sorted(ids) if axiom.kind.symmetric else ids)
    return bool(asserted.all(axis=1).any()) or (axiom.kind, axiom.operands[-1]) == (
        Kind.SUBCLASS,
        THING,
    )


def _decisions(
    kb: Ontology,
    new: Decision,
    fault: Finding | None,
    held: Mapping[tuple[Axiom, Topic], Decision],
    pipeline: Callable[[], Pipeline],
) -> Iterator[Decision]:
    """A verdict on what the ontology states is about its fault, unless it was a suggestion once."""
    axiom, earlier, name = (
        new.axiom,
        held.get((new.axiom, Topic.SUGGEST)),
        kb.signature.labelled(new.axiom),
    )
    is_suggestion = earlier and (earlier.verdict is Verdict.ACCEPT or not fault)
    is_suggestion = is_suggestion or new.verdict is Verdict.REJECT_BRANCH
    if is_suggestion or not (fault or _is_stated(kb, axiom)):
        yield new
        if earlier and new.verdict is not Verdict.ACCEPT and _is_stated(kb, axiom):
            log.warning("%s leaves the ontology only when `decide -o` rewrites its module", name)
        if not fault:
            return
    elif not fault and axiom.kind is Kind.SUBCLASS and kb.signature.ids(axiom):
        # Only a parent that a plain audit questions is taken out on the word "accept".
        is_accepted = new.verdict is Verdict.ACCEPT
        fault = about_edge(pipeline().context, axiom) if is_accepted else misplaced(axiom, "")
    if not fault and kb.signature.ids(axiom):
        advice = "give other violators as --data, or use --remove to take it out"
        log.warning("audit finds no fault in %s here; %s", name, advice)
    yield from decisions_on(
        fault or Finding(axiom, Standing.VIOLATED, ""), new.verdict, kb.signature, new.note
    )
