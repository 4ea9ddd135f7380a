"""Refusing to accept what is unsafe."""

import logging
from collections.abc import Callable, Sequence

from axiomscore.axioms.decisions import Decision, Topic, Verdict, accepted
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.pipeline import Pipeline
from axiomscore.errors import AxiomScoreError
from axiomscore.reasoning.reasoner import Unanswered

log = logging.getLogger(__name__)
_ADVICE = "nothing was recorded; --force accepts it anyway"


def refuse_unsafe(
    new: Sequence[Decision], earlier: Sequence[Decision], without: Callable[..., Pipeline]
) -> None:
    """Suggestions must be safe as the ontology stands, and everything once the removals are made.

    `without` prepares the ontology less some axioms.
    """
    anew = {(each.axiom, each.topic) for each in new}
    earlier = [each for each in earlier if (each.axiom, each.topic) not in anew]
    if suggested := accepted(new, Topic.SUGGEST):
        _refuse(without(), accepted(earlier, Topic.SUGGEST), suggested)
    both, all_ = (Topic.SUGGEST, Topic.ADD), [*earlier, *new]
    if accepted(all_, Topic.ADD) and (added := accepted(new, *both)):
        pipeline = without(*accepted(all_, Topic.REMOVE))
        signature = pipeline.context.kb.signature
        for each in (x for x in added if not signature.knows(x)):
            log.warning("the safety of %s is not checked", signature.labelled(each))
        _refuse(pipeline, accepted(earlier, *both), [x for x in added if signature.knows(x)])


def _refuse(pipeline: Pipeline, earlier: list[Axiom], axioms: list[Axiom]) -> None:
    labelled = pipeline.context.kb.signature.labelled
    try:
        selection = pipeline.selection([Decision(each, Verdict.ACCEPT) for each in earlier])
        objections = selection.objections(axioms)
    except Unanswered as error:
        raise AxiomScoreError(f"its safety is not checked: {error.cause}; {_ADVICE}") from None
    if objections:
        lines = (f"cannot accept {labelled(x)}: {why}" for x, why in objections.items())
        raise AxiomScoreError(f"{'; '.join(lines)}; {_ADVICE}")
