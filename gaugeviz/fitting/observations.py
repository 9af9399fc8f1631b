"""The sequences of a fit, checked and encoded, and the evidence that they give."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.alphabets import Alphabet, Position
from ..core.checks import Codes, Floats, Indices
from ..core.evidence import Coverage, Evidence
from ..core.measurements import Measurements
from ..core.model import Model
from ..core.region import Region
from ..core.sequences import Sequences
from ..core.space import Space
from .design import Design


@dataclass(frozen=True)
class Observations:
    space: Space
    codes: Codes
    labels: dict[str, str | None]

    @classmethod
    def of(
        cls,
        source: Sequences | Measurements,
        alphabet: Alphabet | None,
        positions: Iterable[Position] | None,
    ) -> "Observations":
        if not isinstance(source, Measurements):
            return cls(*Space.of_sequences(source, alphabet, positions), {})
        # The wild type's characters belong to the alphabets even if no row has them.
        listed = [*source.sequences, source.wild_type or source.sequences[0]]
        space, codes = Space.of_sequences(
            listed, alphabet, source.positions if positions is None else positions
        )
        return cls(
            space,
            codes[:-1],
            {"name": source.name, "units": source.units, "wild_type": source.wild_type},
        )

    @cached_property
    def frequencies(self) -> Floats:
        return self.space.frequencies(self.codes)

    @cached_property
    def consensus(self) -> Codes:
        return self.frequencies.argmax(axis=1).astype(np.uint8)

    @cached_property
    def distances(self) -> tuple[int, int]:
        """The fewest and the most differences from the consensus."""
        counts = (self.consensus[:, None] != self.codes.T).sum(
            axis=0, dtype=np.min_scalar_type(len(self.space))
        )
        return int(counts.min()), int(counts.max())

    @property
    def is_single_mutant_scan(self) -> bool:
        return self.distances[1] <= 1

    @cached_property
    def groups(self) -> Indices:
        """A number for each row, shared by the rows with the same sequence."""
        rng, keys = np.random.default_rng(0), np.zeros(len(self.codes), np.uint64)
        for column in self.codes.T:
            keys += rng.integers(0, 2**64, 256, np.uint64)[column]
        return np.unique(keys, return_inverse=True)[1]

    @property
    def region(self) -> Region:
        return Evidence(self.frequencies).region(self.space)

    def model(self, design: Design, theta: Floats, **findings: Any) -> Model:
        """A fit to these sequences, in no gauge. `findings` are further fields of its evidence."""
        coverage = Coverage(design.layout, design.counts(), self.distances)
        evidence = Evidence(self.frequencies, coverage, **findings)
        return Model(self.space, design.layout, theta, evidence=evidence).labelled(**self.labels)
