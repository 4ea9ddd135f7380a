"""From clues to findings: every source gets its confidence and its scores here."""

from collections.abc import Iterable, Iterator, Sequence
from math import isnan

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import RECOMMENDED, Finding, proposal
from axiomscore.prediction.confidence import Clues, confidence


class Candidates:
    """Axioms of one type as columns of ids, with their clues. Few of them become findings."""

    def __init__(self, context: Context, kind: Kind, family: str, ids: Ids, clues: Clues) -> None:
        self._context, self._kind, self._family, self.ids = context, kind, family, ids
        self._clues = {name: np.broadcast_to(x, ids.shape[1]) for name, x in clues.items()}
        self.confidence = confidence(family, self._clues)

    def findings(
        self, places: Ids, reasons: Iterable[str], plausibility: Floats | None = None
    ) -> Iterator[Finding]:
        """The score is exact, except where a `plausibility` from the schema is given, not NaN."""
        context, kind, ids = self._context, self._kind, self.ids[:, places]
        guesses = np.full(len(places), np.nan) if plausibility is None else plausibility
        counts = context.counted.counts(kind, *ids[:, np.isnan(guesses)])
        exact = zip(
            *(x.tolist() for x in (counts.score, counts.support, counts.counterexamples)),
            strict=True,
        )
        clues = np.array([x[places] for x in self._clues.values()], dtype=float).T.tolist()
        rows = zip(
            ids.T.tolist(), reasons, self.confidence[places], guesses.tolist(), clues, strict=True
        )
        for terms, reason, chance, guess, own in rows:
            found = proposal(context.axiom(kind, *terms), reason, chance, Source.SCHEMA)
            found = found._replace(
                score=kind.score_of(guess),
                clues=(self._family, dict(zip(self._clues, own, strict=True))),
            )
            if isnan(guess):
                score, support, against = next(exact)
                if against and not kind.is_disjointness:
                    reason += f"; {against:,} speak{'s' * (against == 1)} against it"
                found = found._replace(
                    reason=reason,
                    source=Source.EXACT,
                    score=score,
                    support=support,
                    counterexamples=against,
                )
            yield found


def about_properties(
    context: Context,
    request: Request,
    rows: Sequence[tuple[Sequence[int], str, Clues]],
    family: str = "property",
) -> Iterator[Finding]:
    """From the ids, the reason and the clues of each candidate."""
    if rows:
        ids, reasons, clues = zip(*rows, strict=True)
        columns = {name: np.array([each[name] for each in clues]) for name in clues[0]}
        found = Candidates(context, request.kind, family, np.array(ids).T, columns)
        if family == "characteristic":
            # On ontologies left out of the fit, the surest of these were no better than the rest.
            found.confidence = np.minimum(found.confidence, RECOMMENDED - 0.01)
        places = np.flatnonzero(found.confidence >= request.floor)
        yield from found.findings(places, (reasons[at] for at in places))
