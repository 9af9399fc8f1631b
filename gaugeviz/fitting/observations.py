"""The sequences of a fit, checked and encoded, and the evidence that they give."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.checks import Codes, Floats
from ..core.evidence import Coverage
from ..core.measurements import Measurements
from ..core.space import Alphabet, Position, Sequences, Space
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

    def coverage(self, design: Design) -> Coverage:
        consensus = self.frequencies.argmax(axis=1).astype(np.uint8)
        distances = np.not_equal(self.codes.T, consensus[:, None]).sum(
            axis=0, dtype=np.min_scalar_type(len(consensus))
        )
        return Coverage(
            design.layout, design.counts(), (int(distances.min()), int(distances.max()))
        )
