"""A curator's decisions as labels to train on."""

import numpy as np

from axiomscore.axioms.decisions import Verdict
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.decided import Decided
from axiomscore.prediction.pairs import Labels


def decided_labels(decided: Decided, kind: Kind) -> Labels:
    """The highest score for what was accepted, and the lowest for what was rejected."""
    rejected = decided.pairs(kind, Verdict.REJECT, Verdict.REJECT_BRANCH)
    accepted = decided.pairs(kind, Verdict.ACCEPT)
    scores = np.repeat(kind.score_range, [len(rejected), len(accepted)])
    return Labels(np.vstack([rejected, accepted]), scores)


def joined(first: Labels, second: Labels) -> Labels:
    """Both, with the first's score for a pair that they share."""
    pairs, scores = np.vstack([first.pairs, second.pairs]), np.append(first.scores, second.scores)
    kept = np.sort(np.unique(pairs, axis=0, return_index=True)[1])
    return Labels(pairs[kept], scores[kept])
