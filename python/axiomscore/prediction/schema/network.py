"""A small neural network that picks one candidate from a list, or none.

It finds what a linear choice cannot, but any edit to the ontology gives another network.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import softmax

from axiomscore.arrays import Floats, Mask
from axiomscore.prediction.schema.choice import Examples

_HIDDEN = (64, 32)
_BATCH = 32
_PASSES = 10
_RATE = 4e-3
_DECAY = 0.3


@dataclass(frozen=True)
class Network:
    arrays: list[Floats]
    """The features' centre and spread, then each layer's weights and biases."""

    @staticmethod
    def learned(examples: Examples, seed: int) -> "Network":
        random, steps = np.random.default_rng(seed), len(examples.open) * _PASSES // _BATCH
        return Network.untrained(examples, random).trained(examples, steps, _RATE, random)

    @staticmethod
    def untrained(examples: Examples, random: np.random.Generator) -> "Network":
        sample = examples.take(random.integers(len(examples.open), size=500))
        features = sample.features[sample.open]
        arrays = [features.mean(axis=0), features.std(axis=0) + 0.05]
        for inputs, outputs in pairwise([features.shape[1], *_HIDDEN, 1]):
            arrays += [random.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
        return Network([array.astype(np.float32) for array in arrays])

    def chances(self, features: Floats, is_open: Mask) -> Floats:
        """List × candidate: how likely each is the pick. What is left of 1 goes to none."""
        chances: Floats = softmax(self._forward(features, is_open)[1], axis=1)[:, :-1]
        return chances

    def trained(
        self, examples: Examples, steps: int, rate: float, random: np.random.Generator
    ) -> "Network":
        """A copy after some steps of AdamW, with a rate that falls to zero."""
        network = Network([array.copy() for array in self.arrays])
        weights = network.arrays[2:]
        means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
        for step in range(1, steps + 1):
            batch = examples.take(random.integers(len(examples.open), size=_BATCH))
            slopes = network._gradient(batch)
            for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
                weight -= rate * (1 - step / steps) * (move + _DECAY * weight)
        return network

    def _forward(self, features: Floats, is_open: Mask) -> tuple[list[Floats], Floats]:
        centre, spread, *layers, last, bias = self.arrays
        inputs: list[Floats] = [(features.reshape(-1, len(centre)) - centre) / spread]
        for weights, biases in zip(layers[::2], layers[1::2], strict=True):
            inputs.append(np.maximum(inputs[-1] @ weights + biases, 0))
        logits = np.where(is_open, (inputs[-1] @ last + bias).reshape(is_open.shape), -1e9)
        # "None" stands at the level of a whole list of candidates with no clue for or against.
        return inputs, np.pad(logits, ((0, 0), (0, 1)), constant_values=3)

    def _gradient(self, batch: Examples) -> list[Floats]:
        """Of minus the log of the chance of a right pick."""
        inputs, logits = self._forward(batch.features, batch.open)
        error = softmax(logits, axis=1) - softmax(np.where(batch.right, logits, -1e9), axis=1)
        slope = error[:, :-1].reshape(-1, 1) / len(error)
        slopes: list[Floats] = []
        for layer in reversed(range(len(inputs))):
            slopes[:0] = inputs[layer].T @ slope, slope.sum(axis=0)
            if layer:
                slope = (slope @ self.arrays[2 + 2 * layer].T) * (inputs[layer] > 0)
        return slopes
