"""A model's low orders laid out for drawing, as js/engine/parameters.ts lays them out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..core.checks import Floats, Indices
from ..core.fixing import centre
from ..core.model import Model
from ..core.moments import magnitude
from ..core.space import Space
from ..core.views import additive_by_code, pair_blocks
from .style import display_characters


def by_character(space: Space, by_code: np.ndarray, outside: float = np.nan) -> Floats:
    """Values by (index, code) as values by (index, display character)."""
    return space.by_character(by_code, display_characters(space), outside)


def largest(values: Floats) -> float:
    return float(np.nanmax(np.abs(values), initial=0))


def fits_triangle(space: Space) -> bool:
    """Whether all pairwise blocks can be read in one picture."""
    return (len(space) - 1) * max(len(space.characters), 6) <= 110


def favoured(space: Space, p: Floats) -> np.ndarray:
    """The (index, display character) cells that a distribution clearly prefers."""
    threshold = np.maximum(0.15, 1.55 / np.array(space.sizes))
    return by_character(space, p, 0) > threshold[:, None]


@dataclass(frozen=True)
class Parameters:
    """Characters are in display order, and NaN is outside an alphabet. Draws are averaged."""

    model: Model

    @cached_property
    def theta(self) -> Floats:
        return self.model.average_draws().theta

    @cached_property
    def additive(self) -> Floats:
        return by_character(self.model.space, additive_by_code(self.model.layout, self.theta))

    @cached_property
    def marks(self) -> np.ndarray:
        """The characters that the gauge is centred on."""
        space, gauge = self.model.space, self.model.gauge
        if gauge is None:
            return np.zeros(self.additive.shape, bool)
        return favoured(space, centre(space, self.model.layout, self.theta, gauge))

    @cached_property
    def wild_type(self) -> np.ndarray:
        """The characters of the model's wild type."""
        space, sequence = self.model.space, self.model.wild_type or " " * len(self.model.space)
        return np.array(list(sequence))[:, None] == np.array(list(display_characters(space)))

    @cached_property
    def bounds(self) -> "list[Parameters] | None":
        """The ends of each term's 95% interval, if there are draws and the gauge is fixed."""
        if not self.model.n_draws or self.model.gauge is None:
            return None
        layout = self.model.layout.truncated(2)
        ends = np.quantile(self.model.theta[:, : layout.size], [0.025, 0.975], axis=0)
        return [Parameters(replace(self.model, layout=layout, theta=end)) for end in ends]

    def uncertain(self, select: "Callable[[Parameters], Floats]") -> np.ndarray:
        """Which of the selected terms have an interval that holds zero."""
        if self.bounds is None:
            return np.zeros(select(self).shape, bool)
        return (select(self.bounds[0]) < -1e-12) & (select(self.bounds[1]) > 1e-12)

    @cached_property
    def strengths(self) -> Floats:
        """The root mean square of each block, by (index, later index); NaN where there is none."""
        strengths = np.full((len(self.model.space) * (self.model.order >= 2),) * 2, np.nan)
        for run in self.model.layout.runs_of(2):
            blocks = run.blocks(self.theta).reshape(len(run.orbits), -1)
            strengths[*run.orbits.T] = np.sqrt(np.vecdot(blocks, blocks) / run.block_size)
        return strengths

    @cached_property
    def limits(self) -> dict[str, float]:
        """The largest absolute values, which are the colour limits."""
        blocks = [run.blocks(self.theta) for run in self.model.layout.runs_of(2)]
        return {
            "additive": largest(self.additive),
            "pairwise": max(map(magnitude, blocks), default=0.0),
            "strength": largest(self.strengths),
        }

    @cached_property
    def _counts(self) -> np.ndarray | None:
        coverage = self.model.evidence and self.model.evidence.coverage
        return coverage.counts_on(self.model.layout) if coverage else None

    @cached_property
    def unmeasured(self) -> np.ndarray:
        """The additive terms that no measurement has."""
        if self._counts is None:
            return np.zeros(self.additive.shape, bool)
        by_code = additive_by_code(self.model.layout, self._counts == 0)
        return by_character(self.model.space, by_code) == 1

    def unmeasured_in(self, pairs: Indices) -> np.ndarray:
        """The same for the blocks of some pairs."""
        space, characters = self.model.space, display_characters(self.model.space)
        if self._counts is None:
            return np.zeros((len(pairs), len(characters), len(characters)), bool)
        counted = self.model.layout.locate(np.sort(pairs))[:, None, None] >= 0
        return counted & (
            pair_blocks(space, self.model.layout, self._counts, pairs, characters) == 0
        )

    @cached_property
    def untested_pairs(self) -> np.ndarray:
        """The (index, later index) pairs where no measured sequence has two mutations."""
        untested = np.zeros(self.strengths.shape, bool)
        if self._counts is not None and self.model.evidence:
            consensus = self.model.evidence.frequencies.argmax(axis=1)
            for run in self.model.layout.runs_of(2):
                blocks = run.blocks(self._counts)
                every = np.arange(len(run.orbits))
                i, j = run.orbits.T
                first = blocks[every, consensus[i]]
                single = (
                    first.sum(axis=1)
                    + blocks[every, :, consensus[j]].sum(axis=1)
                    - first[every, consensus[j]]
                )
                untested[i, j] = single == self._counts[0]
        return untested

    def pairs_on_show(self, pair: tuple[int, int] | None) -> Indices:
        """Every pair if they all fit; otherwise the one asked for, or the strongest."""
        if fits_triangle(self.model.space) or self.model.order < 2:
            return self.model.layout.orbits_of(2)
        if pair is not None:
            return np.array([pair])
        return np.argwhere(self.strengths >= self.limits["strength"] * (1 - 1e-9))[:1]

    def blocks(self, pairs: Indices) -> Floats:
        space = self.model.space
        return pair_blocks(space, self.model.layout, self.theta, pairs, display_characters(space))

    def to_dict(self, pair: tuple[int, int] | None) -> dict[str, Any]:
        pairs = self.pairs_on_show(pair)
        return {
            "constant": self.theta[0],
            "additive": self.additive,
            "marks": self.marks,
            "strengths": self.strengths,
            "pairs": pairs,
            "blocks": self.blocks(pairs),
            "limits": self.limits,
            "unmeasured": {"additive": self.unmeasured, "blocks": self.unmeasured_in(pairs)},
        }
