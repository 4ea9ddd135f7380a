"""What the reader of a list must know: what was checked, and where the evidence is thin."""

from collections.abc import Iterator, Sequence

from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Level, Standing
from axiomscore.reasoning.rules import MERGED


def evidence_notes(context: Context, kinds: Sequence[Kind]) -> Iterator[str]:
    evidence = context.evidence
    if set(kinds) & set(CLASS_KINDS):
        if not evidence.individuals:
            yield "There are no individuals, so suggestions rest on the schema alone."
        elif evidence.single_typed:
            yield (
                "Individuals have one most specific type each, so their types show no missing "
                "parent, and that classes do not overlap counts for little."
            )
        if context.overlaps.is_noisy:
            yield (
                f"{context.overlaps.clashing.sum():,} individuals break a declared disjointness "
                "(see the audit), so their types are not trusted to move a class elsewhere."
            )
    if set(kinds) - set(CLASS_KINDS) and len(evidence.kb.properties) > 1:
        if not evidence.local:
            yield "Property axioms need relations, which are not read from an endpoint."
        elif not len(evidence.population.used):
            yield "No individuals are related, so no property axioms are suggested."


def audit_notes(
    context: Context, level: Level, foreign: int, known: int, unlisted: int
) -> Iterator[str]:
    """With the numbers of findings left out, and of violators under decisions that list none."""
    yield context.scope.note
    if foreign:
        yield f"Left out as about other terms: {foreign:,}."
    if known:
        yield f"Left out as already decided or seen: {known:,}."
    if unlisted:
        yield (
            f"Decisions of format 1 do not say whom they saw, and hide {unlisted:,} violators. "
            "Decide on those axioms again to be told of new ones; --since does that too."
        )
    evidence = context.counted
    if not (evidence.individuals or evidence.facts.names):
        yield "There are no individuals, so only the schema was checked."
    elif not len(context.kb.axioms(Kind.DISJOINT)):
        yield "No classes are declared disjoint, so no individual's types can clash."
    if merged := len(context.knowledge.data.tables[MERGED].since()[0]):
        yield f"Individuals merged into others by keys or functional properties: {merged:,}."
    if level is not Level.QUESTION:
        yield f"Only {' and '.join(f'{each}s' for each in level.and_above)} are listed."
    yield f"Checked {_checked(context)}."


def safety_notes(context: Context, chosen: Sequence[Finding]) -> Iterator[str]:
    if unknown := sum(each.standing is Standing.UNCHECKED for each in chosen):
        yield f"Safety is not checked for {unknown:,} rows, so they are not recommended."
    else:
        skipped = len(context.knowledge.unchecked())
        rest = f"; axioms that this follows only in part: {skipped:,} (the audit lists them)"
        yield f"Safety was checked {_checked(context)}{rest * bool(skipped)}."


def _checked(context: Context) -> str:
    evidence, knowledge = context.counted, context.knowledge
    how = "by the rules of OWL 2 EL and RL"
    if knowledge.needs_reasoner and not knowledge.trouble:
        how += f" and by {knowledge.reasoner.name}"
        how += " (which saw no individuals: they are too many)" * (not knowledge.has_room_for_data)
    if count := max(evidence.individuals, len(evidence.facts.names)):
        relations = "types and relations" if evidence.local else "types"
        how += f", with the {relations} of {count:,} individual{'s' * (count > 1)}"
    return how
