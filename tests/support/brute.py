"""Small random models, and their quantities by enumeration with no help from gaugeviz."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

import gaugeviz as gv


def matches(feature, sequence):
    return all(f in ("*", c) for f, c in zip(feature, sequence, strict=True))


def order_of(feature):
    return len(feature) - feature.count("*")


def all_features(alphabets):
    return ["".join(f) for f in itertools.product(*("*" + a for a in alphabets))]


@dataclass
class Case:
    alphabets: list
    features: dict
    p: list  # One dict of probabilities per position.

    @property
    def positions(self):
        return [-13, 39, "214a", 300, 301][: len(self.alphabets)]

    @property
    def model(self):
        return gv.Model.from_features(
            self.features, alphabet=self.alphabets, positions=self.positions
        )

    @property
    def region(self):
        return gv.Region(dict(zip(self.positions, self.p, strict=True)))

    @property
    def sequences(self):
        return ["".join(s) for s in itertools.product(*self.alphabets)]

    def design(self, features):
        return np.array([[matches(f, s) for f in features] for s in self.sequences], float)

    @property
    def values(self):
        return self.design(self.features) @ np.array(list(self.features.values()))

    def probability(self, feature):
        return math.prod(p.get(c, 1) for p, c in zip(self.p, feature, strict=True))

    @property
    def weights(self):
        return np.array([self.probability(s) for s in self.sequences])

    def mean_after_setting(self, feature):
        """The mean over the region, with the feature's characters written into every sequence."""
        values = dict(zip(self.sequences, self.values, strict=True))
        edited = (
            "".join(c if f == "*" else f for f, c in zip(feature, s, strict=True))
            for s in self.sequences
        )
        return self.weights @ [values[s] for s in edited]


def random_case(seed, zeros=True, order=None):
    """Unequal alphabets, any subset-closed family of orbits, and a non-uniform distribution."""
    rng = np.random.default_rng(seed)
    length = rng.integers(1, 5)
    alphabets = [
        "".join(rng.permutation(list("ACGT"))[: rng.integers(2, 5)]) for _ in range(length)
    ]
    if length > 2 and rng.random() < 0.2:
        alphabets[1] = "A"
    masks = rng.random((3, length)) < 0.6
    features = {
        f: rng.normal()
        for f in all_features(alphabets)
        if (
            order_of(f) <= order
            if order
            else any(all(m | (np.array(list(f)) == "*")) for m in masks)
        )
    }
    p = []
    for alphabet in alphabets:
        weights = rng.random(len(alphabet)) + 0.05
        if zeros:
            weights[1:] *= rng.random(len(alphabet) - 1) < 0.7
        p.append(dict(zip(alphabet, weights / weights.sum(), strict=True)))
    return Case(alphabets, features, p)


seeds = st.integers(0, 2**31)
cases = seeds.map(random_case)


def random_pairwise(length, alphabet="dna", seed=0, draws=(), positions=None):
    size = {"dna": 4, "protein": 20}.get(alphabet, len(alphabet))
    rng = np.random.default_rng(seed)
    pairs = rng.normal(0, 1 / length, (*draws, length, size, length, size))
    pairs *= np.triu(np.ones((length, length)), 1)[:, None, :, None]
    additive = rng.normal(size=(*draws, length, size))
    return gv.Model.from_arrays(
        rng.normal(size=draws), additive, pairs, alphabet=alphabet, positions=positions
    )


def dead_end_model():
    """Every sequence that ends in A predicts 0, but for rounding error."""
    sequences = list(map("".join, itertools.product("ACGTW", repeat=3)))
    values = np.random.default_rng(0).normal(size=125) * [s[-1] != "A" for s in sequences]
    return gv.Model.from_landscape(sequences, values).fix_gauge(gv.gauges.zero_sum())
