"""Classes that can have no member, and properties that can relate nothing."""

from collections.abc import Iterator

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import BOTTOM_DATA_PROPERTY, BOTTOM_PROPERTY, NOTHING, Axiom
from axiomscore.axioms.unscored import statement
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing
from axiomscore.reasoning.knowledge import Knowledge
from axiomscore.reasoning.saturation import Apart
from axiomscore.reasoning.theory import TOP, Theory


def check(context: Context) -> Iterator[Finding]:
    knowledge = context.knowledge
    theory, saturation, proofs = knowledge.theory, knowledge.saturation, knowledge.proofs
    concepts = [*range(theory.bottom), *knowledge.uses.values()]
    empty = [TOP] if saturation.is_empty(TOP) else list(filter(saturation.is_empty, concepts))
    for concept in sorted(empty, key=saturation.rank.__getitem__):
        axiom, causes = _emptiness(theory, concept), proofs.causes(concept, theory.bottom)
        if concept and any(_is_meant(each, axiom, knowledge) for each in causes):
            continue
        root = _root(knowledge, concept)
        if root is None:
            reason = _reason(knowledge, concept)
        elif root in saturation.of(concept):
            reason = f"{proofs.spell(proofs.climb(concept, root))}, which is unsatisfiable"
        else:
            name = theory.signature.label(str(_emptiness(theory, root).operands[0]))
            reason = f"it needs {name}, which is unsatisfiable"
        yield Finding(
            axiom, Standing.UNSATISFIABLE, reason, is_root=root is None, causes=tuple(causes)
        )


def _emptiness(theory: Theory, concept: int) -> Axiom:
    if (role := theory.role_of(concept)) is None:
        return Axiom(Kind.SUBCLASS, (theory.signature.classes.iris[concept], NOTHING))
    if theory.roles.is_data(role):
        return statement("SubDataPropertyOf", theory.roles.iris[role >> 1], BOTTOM_DATA_PROPERTY)
    return Axiom(Kind.SUBPROPERTY, (theory.roles.iris[role >> 1], BOTTOM_PROPERTY))


def _is_meant(cause: Axiom, emptiness: Axiom, knowledge: Knowledge) -> bool:
    return {*cause.operands} == {*emptiness.operands} and cause not in knowledge.inferred


def _root(knowledge: Knowledge, concept: int) -> int | None:
    """Another unsatisfiable class or property that this one merely follows from."""
    theory, saturation, role = (
        knowledge.theory,
        knowledge.saturation,
        knowledge.theory.role_of(concept),
    )
    itself = {concept, theory.bottom, *([] if role is None else [theory.subjects(role ^ 1)])}
    proof = knowledge.proofs.proof(concept, theory.bottom)
    used = [each for each, goal in proof if goal == theory.bottom]
    above = [each for each in sorted(saturation.of(concept)) if each < theory.first_part]
    used += [x for x in above if saturation.is_empty(x) and concept not in saturation.of(x)]
    others = [each for each in used if each < theory.first_part and each not in itself]
    return min(others, key=saturation.rank.__getitem__, default=None)


def _reason(knowledge: Knowledge, concept: int) -> str:
    proofs, bottom = knowledge.proofs, knowledge.theory.bottom
    if isinstance(why := proofs.why(concept, bottom), list) and why[-1] in knowledge.inferred:
        return f"{knowledge.reasoner.name} finds that it can have no member"
    if knowledge.theory.role_of(concept) is not None:
        lead = "it can relate nothing"
    else:
        lead = (
            "it lies under two disjoint classes"
            if isinstance(why, Apart)
            else "it can have no member"
        )
    return f"{lead}: {proofs.emptiness(concept)}"
