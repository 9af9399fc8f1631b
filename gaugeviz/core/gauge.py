"""A gauge: the rule that picks one parameter vector among those that predict the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import Floats
from .penalty import Penalty
from .region import Region, as_region
from .sequences import shortened
from .space import Space


@dataclass(frozen=True)
class Gauge:
    """An immutable, comparable choice of gauge. Make one with a function of `gaugeviz.gauges`.

    Attributes
    ----------
    name : str
        The gauge's name in the paper, such as ``"zero-sum"``.
    lam : float or None
        λ of the parametric family. None where no single λ applies.
    region : Region or None
        The distribution p, for the gauges that take one.
    sequence : str or None
        The wild type of a wild-type gauge.
    """

    name: str
    lam: float | None = None
    region: Region | None = None
    sequence: str | None = None
    penalty: Penalty | None = None

    @property
    def is_hierarchical(self) -> bool:
        return self.lam == math.inf

    @property
    def takes_region(self) -> bool:
        return self.name in ("hierarchical", "equitable", "parametric")

    def same_as(self, other: "Gauge | None", space: Space) -> bool:
        """Whether two gauges give the same parameters in a space, whatever they are called."""
        if other is None or {self.name, other.name} & {"maximum", "penalty"}:
            return self == other
        return np.allclose(self.etas(space), other.etas(space), 0, 1e-12) and np.allclose(
            self.probabilities(space), other.probabilities(space), 0, 1e-12
        )

    @property
    def is_linear(self) -> bool:
        return self.name != "maximum"

    @property
    def fills_all_orders(self) -> bool:
        """Whether λ is finite, which makes any model an all-order one."""
        return self.name == "euclidean" or (self.lam is not None and self.lam < math.inf)

    @property
    def eta(self) -> float | None:
        """η = λ/(1 + λ)."""
        return (
            None if self.lam is None else 1.0 if self.is_hierarchical else self.lam / (1 + self.lam)
        )

    @property
    def label(self) -> str:
        """The gauge in words, for figures and reprs."""
        if self.sequence:
            return f"wild-type gauge ({shortened(self.sequence)})"
        eta = [f"η = {self.eta:.2f}"] if self.name == "parametric" else []
        details = ", ".join(eta + ([self.region.label] if self.region else []))
        name = "Euclidean" if self.name == "euclidean" else self.name
        return f"{name} gauge" + (f" ({details})" if details else "")

    def etas(self, space: Space) -> Floats:
        """η at each position."""
        if self.name == "euclidean":
            return np.divide(space.sizes, np.add(space.sizes, 1))
        return np.full(len(space), 1.0 if self.eta is None else self.eta)

    def penalty_factors(self, space: Space) -> Floats:
        """λp by (index, code), whose products over a feature are the penalty of Eq. 20."""
        p, etas = self.probabilities(space), self.etas(space)[:, None]
        if not self.fills_all_orders or self.lam == 0 or not p[space.bytes > 0].all():
            raise ValueError(
                f"The {self.label} has no penalty matrix: Eq. 20 needs 0 < λ < ∞ and no zero "
                "probabilities. A nearby gauges.parametric(...) has one."
            )
        return p * etas / (1 - etas)

    def probabilities(self, space: Space) -> Floats:
        """The distribution p by (index, code)."""
        if self.sequence:
            return np.eye(max(space.sizes))[space.encode(self.sequence)[0]]
        return as_region(self.region).resolve(space)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON; `from_dict` reads it back."""
        return {
            "name": self.name,
            "lam": "inf" if self.is_hierarchical else self.lam,
            "region": self.region and self.region.to_dict(),
            "sequence": self.sequence,
            "penalty": self.penalty and self.penalty.to_dict(),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Gauge":
        return cls(
            data["name"],
            None if data["lam"] is None else float(data["lam"]),
            data["region"] and Region.from_dict(data["region"]),
            data["sequence"],
            Penalty.from_dict(data["penalty"]) if data.get("penalty") else None,
        )

    def __repr__(self) -> str:
        if self.penalty:
            return "<Gauge: of a penalty matrix>"
        if self.name == "parametric":
            lam = "float('inf')" if self.is_hierarchical else self.lam
            return (
                f"gauges.parametric(lam={lam}{f', region={self.region!r}' if self.region else ''})"
            )
        argument = self.sequence or self.region
        return f"gauges.{self.name.replace('-', '_')}({'' if argument is None else repr(argument)})"


def as_gauge(gauge: Any) -> Gauge:
    if not isinstance(gauge, Gauge):
        hint = "Call it first, as in" if callable(gauge) else "Use one such as"
        raise TypeError(
            f"Expected a gauge, not {gauge!r}. {hint} gv.gauges.zero_sum() or "
            "gv.gauges.hierarchical(region)."
        )
    return gauge


def gauge_label(gauge: Gauge | None) -> str:
    return gauge.label if gauge else "gauge not fixed"
