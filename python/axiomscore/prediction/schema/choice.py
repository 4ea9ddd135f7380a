"""Picking one candidate from a list, or none: a conditional logit.

Its loss has one minimum, so a small edit to the ontology moves the weights only a little.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from axiomscore.arrays import Floats, Ids, Mask

_STEPS = 25
_SETTLED = 1e-4
_NEGLIGIBLE = 2e-3


class Examples(NamedTuple):
    features: Floats
    """List × candidate × feature."""
    open: Mask
    """List × candidate: false for padding."""
    right: Mask
    """List × (candidate, then none): the picks that count as right."""

    def take(self, rows: Ids | Mask) -> "Examples":
        return Examples(self.features[rows], self.open[rows], self.right[rows])

    @staticmethod
    def join(parts: "list[Examples]") -> "Examples":
        """With each list's features side by side in memory, as fitting reads them."""
        features, *rest = zip(*parts, strict=True)
        whole = np.empty((sum(map(len, features)), *features[0].shape[1:]), features[0].dtype)
        return Examples(np.concatenate(features, out=whole), *map(np.concatenate, rest))


def chances(weights: Floats, features: Floats, is_open: Mask) -> Floats:
    """List × candidate: how likely each is the pick. What is left of 1 goes to none."""
    found: Floats = softmax(_logits(weights, features, is_open), axis=1)[:, :-1]
    return found


def fitted(examples: Examples, prior: Floats, firmness: float) -> Floats:
    """The likeliest weights, by Newton's method. `firmness` holds them to the prior."""
    features, is_open, right = np.ascontiguousarray(examples.features), *examples[1:]
    flat, weights = features.reshape(-1, len(prior)), prior.astype(np.float32)

    def judged(weights: Floats) -> tuple[float, Floats, Floats]:
        logits = _logits(weights, features, is_open)
        wanted = np.where(right, logits, -1e9)
        loss = (logsumexp(logits, axis=1) - logsumexp(wanted, axis=1)).sum(dtype=float)
        loss += firmness / 2 * ((weights - prior) ** 2).sum()
        return loss, softmax(logits, axis=1)[:, :-1], softmax(wanted, axis=1)[:, :-1]

    loss, share, target = judged(weights)
    for _ in range(_STEPS):
        slope = (share - target).ravel() @ flat + firmness * (weights - prior)
        # Unlikely candidates add nothing to the curvature, and are most of the work.
        lists, places = np.nonzero(share > _NEGLIGIBLE)
        mean = (share[:, None, :] @ features)[:, 0]
        spread = (features[lists, places] - mean[lists]) * np.sqrt(share[lists, places, None])
        none = mean * np.sqrt(np.maximum(1 - share.sum(axis=1, keepdims=True), 0))
        curve = (spread.T @ spread + none.T @ none).astype(float) + firmness * np.eye(len(prior))
        step = np.linalg.solve(curve, slope).astype(np.float32)
        while (trial := judged(weights - step))[0] > loss and np.abs(step).max() > _SETTLED:
            step /= 2
        weights, gain, (loss, share, target) = weights - step, loss - trial[0], trial
        if gain < _SETTLED * len(right):
            break
    return weights


def _logits(weights: Floats, features: Floats, is_open: Mask) -> Floats:
    found = np.einsum("lcf,f->lc", features, weights)  # a shortlist's features are not contiguous
    return np.pad(np.where(is_open, found, np.float32(-1e9)), ((0, 0), (0, 1)))
