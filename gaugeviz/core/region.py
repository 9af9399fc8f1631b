"""Regions: product distributions over sequence space (Posfai et al., Eq. 15)."""

import copy
import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from .alphabets import Alphabet, Position, as_alphabets, as_characters, as_positions
from .checks import MAX_CELLS, Codes, Floats, as_count, as_floats, as_number, check_size, frozen
from .choices import Choice, as_choice, as_token, check_weights, parse_pattern
from .sequences import Sequences, shortened
from .space import Space

if TYPE_CHECKING:
    from .model import Model


class Region:
    """A region of sequence space, in which each position draws its character independently.

    A region meets its alphabet when it is used with a model. Regions are immutable, and equal when
    they give the same weights in the same way; the name is only a label.

    Parameters
    ----------
    pattern : str or dict
        One token per position: ``.`` or ``*`` for any character, ``G``, ``[LF]`` or ``[^P]``. Or a
        dict from some positions to their characters, ``{41: "LF"}``, or to weights,
        ``{41: {"L": 3, "F": 1}}``.
    name : str, optional
        The label in tables, figures and widgets.

    Examples
    --------
    >>> Region("..[lf]g").pattern
    '..[LF]G'
    """

    _name: str | None
    _description: str | None  # Stands in for the pattern when the weights are unequal.
    _positions: tuple[Position, ...] | None  # None: one row for each position, in order.
    _characters: str  # Empty when the columns follow the model's own alphabet.
    _weights: Floats  # (row, character); NaN for a character that the row does not name.
    _rest: Floats  # What each row's unnamed characters share.

    def __init__(self, pattern: str | Mapping[Any, Any], name: str | None = None) -> None:
        if isinstance(pattern, str):
            self._choose(parse_pattern(pattern), None, name)
        elif isinstance(pattern, Mapping):
            positions = as_positions(pattern, len(pattern))
            self._choose(list(map(as_choice, pattern.values(), positions)), positions, name)
        else:
            raise TypeError(
                "A region is a pattern such as '..[LF]G' or a dict such as {41: 'LF'}, "
                f"not {type(pattern).__name__}. For a table, use Region.from_probabilities."
            )

    def _choose(
        self, choices: list[Choice], positions: tuple[Position, ...] | None, name: str | None
    ) -> None:
        characters = "".join(dict.fromkeys(c for named, _ in choices for c in named))
        weights = np.full((len(choices), len(characters)), np.nan)
        for row, (named, _) in zip(weights, choices, strict=True):
            row[[characters.index(c) for c in named]] = list(named.values())
        self._store(characters, weights, np.array([rest for _, rest in choices]), positions, name)

    def _store(
        self,
        characters: str,
        weights: Floats,
        rest: Floats,
        positions: tuple[Position, ...] | None,
        name: str | None,
    ) -> None:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"A region's name must be a string, not {name!r}.")
        vars(self).update(
            _characters=characters,
            _weights=frozen(weights),
            _rest=frozen(rest),
            _positions=positions,
            _name=name,
            _description=None,
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Regions are immutable. To rename one, use region.named(name).")

    @classmethod
    def _of_choices(
        cls,
        choices: list[Choice],
        positions: tuple[Position, ...] | None,
        name: str | None,
        description: str | None = None,
    ) -> "Region":
        region = object.__new__(cls)
        region._choose(choices, positions, name)
        vars(region)["_description"] = description
        return region

    @classmethod
    def around(cls, sequence: str, rate: float, *, name: str | None = None) -> "Region":
        """The sequences near one sequence.

        Each position mutates with probability `rate`, to any other character alike. So 0 gives the
        sequence alone, and (α − 1)/α gives the uniform distribution.
        """
        rate = as_number(rate, "rate", 0, 1)
        if not isinstance(sequence, str):
            raise TypeError(f"sequence must be a string, not {sequence!r}.")
        if not sequence:
            raise ValueError("The sequence is empty.")
        as_characters("".join(set(sequence.upper())), f"The sequence {sequence!r}")
        choices: list[Choice] = [({c: 1 - rate}, rate) for c in sequence.upper()]
        centre = shortened(sequence.upper())
        return cls._of_choices(choices, None, name, f"{rate * 100:.3g}% around {centre}")

    @classmethod
    def from_probabilities(
        cls,
        probabilities: ArrayLike,
        *,
        alphabet: str | Iterable[str] | None = None,
        positions: Iterable[Position] | None = None,
        name: str | None = None,
    ) -> "Region":
        """A region from weights shaped (position, character). Each row is scaled to sum to 1.

        A DataFrame or DataArray brings its characters, and its positions unless they are 0, 1, 2….
        The columns of a plain array follow `alphabet`, or else the model's own alphabet.
        """
        table: Any = probabilities
        if isinstance(table, xr.DataArray):
            table = table.transpose("position", ..., missing_dims="ignore").to_pandas()
        if isinstance(table, pd.DataFrame):
            if all(isinstance(column, str) for column in table.columns):
                alphabet = [str(column) for column in table.columns]
            if positions is None and list(table.index) != list(range(len(table))):
                positions = table.index
        weights = as_floats(table, "probabilities").copy()
        if weights.ndim != 2 or weights.size == 0:
            raise ValueError(
                f"probabilities must have shape (position, character), not {weights.shape}."
            )
        characters = ""
        if alphabet is not None:
            joined = alphabet if isinstance(alphabet, str) else "".join(alphabet)
            (characters,) = as_alphabets(joined, 1)
            if len(characters) != weights.shape[1]:
                raise ValueError(
                    f"probabilities has {weights.shape[1]} columns, but the alphabet {characters} "
                    f"has {len(characters)} characters."
                )
        labels = None if positions is None else as_positions(positions, len(weights))
        check_weights(weights, characters, labels)
        region = object.__new__(cls)
        region._store(characters, weights, np.zeros(len(weights)), labels, name)
        return region

    @classmethod
    def from_sequences(
        cls,
        sequences: Sequences,
        *,
        positions: Iterable[Position] | None = None,
        name: str | None = None,
    ) -> "Region":
        """The region with the character frequencies of `sequences`, position by position."""
        space, codes = Space.of_sequences(sequences, None, positions)
        region = cls.from_codes(space, space.frequencies(codes), name)
        vars(region)["_positions"] = None if positions is None else space.positions
        return region

    @classmethod
    def from_codes(cls, space: Space, p: Floats, name: str | None = None) -> "Region":
        """The inverse of `resolve`."""
        choices: list[Choice] = [
            ({c: weight for c, weight in zip(alphabet, row, strict=False) if weight}, 0.0)
            for alphabet, row in zip(space.alphabets, p.tolist(), strict=True)
        ]
        return cls._of_choices(choices, None, name)

    def _choices(self) -> list[Choice]:
        return [
            (
                {
                    c: w
                    for c, w in zip(self._characters, row, strict=True)
                    if w > 0 or (rest and w == 0)
                },
                rest,
            )
            for row, rest in zip(self._weights.tolist(), self._rest.tolist(), strict=True)
        ]

    @property
    def _is_bare_array(self) -> bool:
        return self._weights.size > 0 and not self._characters

    @property
    def name(self) -> str | None:
        return self._name

    def named(self, name: str | None) -> "Region":
        """The same region under another name."""
        region = copy.copy(self)
        region._store(self._characters, self._weights, self._rest, self._positions, name)
        vars(region)["_description"] = self._description
        return region

    def _tokens(self) -> list[str] | None:
        if self._is_bare_array:
            return None
        tokens = [token for token in map(as_token, self._choices()) if token]
        return tokens if len(tokens) == len(self._weights) else None

    @property
    def pattern(self) -> str | None:
        """The pattern that gives this region; None if it is weighted or keyed by position."""
        tokens = self._tokens()
        return None if tokens is None or self._positions is not None else "".join(tokens)

    @property
    def centre(self) -> tuple[str, float] | None:
        """The sequence and rate, if `around` could have made this region."""
        if self._is_bare_array or self._positions is not None:
            return None
        choices, rate = self._choices(), float(self._rest[0])
        alike = all((list(named.values()), rest) == ([1 - rate], rate) for named, rest in choices)
        return ("".join(c for named, _ in choices for c in named), rate) if alike else None

    @property
    def label(self) -> str:
        """The name, or else a short description."""
        if self._name:
            return self._name
        if (tokens := self._tokens()) is None:
            return self._description or "weighted region"
        if self._positions is not None:
            pairs = zip(self._positions, tokens, strict=True)
            return " ".join(f"{position}{token}" for position, token in pairs) or "uniform"
        pattern = "".join(tokens)
        return pattern if len(pattern) <= 30 else pattern[:29] + "…"

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON; `from_dict` reads it back."""
        data = {"name": self._name, "description": self._description, "positions": self._positions}
        if self._is_bare_array:
            return {**data, "probabilities": self._weights.tolist()}
        return {**data, "choices": [{"weights": w, "rest": rest} for w, rest in self._choices()]}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Region":
        name, positions = data.get("name"), data.get("positions")
        if "probabilities" in data:
            return cls.from_probabilities(data["probabilities"], positions=positions, name=name)
        choices = [(choice["weights"], float(choice["rest"])) for choice in data["choices"]]
        labels = None if positions is None else tuple(positions)
        return cls._of_choices(choices, labels, name, data.get("description"))

    def _identity(self) -> str:
        rows: list[Any]
        if self._is_bare_array:
            rows = (self._weights / self._weights.sum(axis=1, keepdims=True)).round(12).tolist()
        else:
            rows = [
                {c: round(w / (sum(named.values()) + rest), 12) for c, w in named.items()}
                for named, rest in self._choices()
            ]
        keyed = (
            rows
            if self._positions is None
            else dict(zip(map(str, self._positions), rows, strict=True))
        )
        return json.dumps(keyed, sort_keys=True)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Region) and self._identity() == other._identity()
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        name = f", name={self._name!r}" if self._name else ""
        if (tokens := self._tokens()) is None:
            return f"<Region: {self.named(None).label}{name}>"
        if self._positions is None:
            return f"Region({self.pattern!r}{name})"
        return f"Region({dict(zip(self._positions, tokens, strict=True))!r}{name})"

    def resolve(self, space: Space) -> Floats:
        """The probability of each (index, code) of a space; zero past the end of an alphabet."""
        if self._positions is not None:
            indices = np.array([space.index(position) for position in self._positions], np.intp)
        elif len(self._weights) == len(space):
            indices = np.arange(len(space))
        else:
            raise ValueError(
                f"The region {self.label!r} has length {len(self._weights)}, but the model has "
                f"length {len(space)} (positions {space.positions_text()})."
            )
        p = (space.bytes > 0).astype(np.float64)
        p[indices] = self._weights_by_code(space, indices)
        totals = p.sum(axis=1, keepdims=True)
        if not totals.all():
            index = int(totals.argmin())
            raise ValueError(
                f"The region {self.label!r} is empty: it allows none of the characters "
                f"{space.alphabets[index]} at position {space.positions[index]}."
            )
        return p / totals

    def _weights_by_code(self, space: Space, indices: np.ndarray) -> Floats:
        characters = self._characters
        if self._is_bare_array:
            characters = space.characters
            if self._weights.shape[1] != len(characters):
                raise ValueError(
                    f"The region has {self._weights.shape[1]} columns, but the model has "
                    f"{len(characters)} characters ({characters}). Pass alphabet= to name them."
                )
        codes = space.codes_of(characters)
        # Excluding a character is harmless where it can't occur, but a slip if it occurs nowhere.
        slips = (self._weights == 0) & (self._rest[:, None] > 0) & (codes < 0).all(axis=0)
        codes = codes[indices]
        if (unknown := slips | ((self._weights > 0) & (codes < 0))).any():
            row, column = np.argwhere(unknown)[0]
            raise ValueError(space.unknown_character(indices[row], characters[column]))
        # The spare last column takes the characters that a position lacks.
        weights = np.full((len(indices), space.bytes.shape[1] + 1), np.nan)
        weights[np.arange(len(indices))[:, None], codes] = self._weights
        weights = np.where(space.bytes[indices] > 0, weights[:, :-1], 0.0)
        unnamed = np.isnan(weights)
        shares = self._rest / np.maximum(unnamed.sum(axis=1), 1)
        return np.where(unnamed, shares[:, None], weights)

    def is_uniform(self, space: Space) -> bool:
        return np.allclose(self.resolve(space), Region({}).resolve(space), 0, 1e-12)

    def in_order(self, space: Space) -> "Region":
        """The same region with one row for each position of `space`, and named characters."""
        p = self.resolve(space)
        if self._is_bare_array:
            return Region.from_codes(space, p, self._name)
        if self._positions is None:
            return self
        choices: list[Choice] = [({}, 1.0)] * len(space)
        for position, choice in zip(self._positions, self._choices(), strict=True):
            choices[space.index(position)] = choice
        return Region._of_choices(choices, None, self._name, self._description)

    def space(self, alphabet: "Model | Alphabet | None" = None) -> Space:
        """The space of a model or an alphabet; with neither, of the characters named here."""
        if isinstance(space := getattr(alphabet, "space", None), Space):
            return space
        if alphabet is not None:
            return Space.create(len(self._weights), alphabet, self._positions)  # type: ignore[arg-type]
        if self._is_bare_array or self._rest.any():
            raise ValueError(
                f"The region {self.label!r} does not name all its characters. Pass alphabet= "
                "('dna', 'rna', 'protein', a string of characters, or a model)."
            )
        alphabets = tuple("".join(sorted(named)) for named, _ in self._choices())
        return Space(as_positions(self._positions, len(alphabets)), alphabets)

    def probabilities(self, alphabet: "Model | Alphabet | None" = None) -> xr.DataArray:
        """The probabilities over ``(position, character)``, for a model or an alphabet."""
        space = self.space(alphabet)
        return space.table(self.resolve(space), 0.0).rename("probability")

    def sample(
        self, n: int, alphabet: "Model | Alphabet | None" = None, *, seed: int | None = 0
    ) -> list[str]:
        """Draw `n` sequences, for a model or an alphabet. The same seed gives the same ones."""
        space, n = self.space(alphabet), as_count(n, "n")
        check_size(n * len(space), MAX_CELLS, "The sample has {} characters", "Draw fewer.")
        uniforms = np.random.default_rng(seed).random((n, len(space)))
        return space.decode(draw_codes(self.resolve(space), uniforms)).tolist()


def draw_codes(p: Floats, uniforms: Floats) -> Codes:
    """Sequences drawn from `p`, given numbers in [0, 1) shaped (sequence, position)."""
    codes = np.empty(uniforms.shape[::-1], np.uint8)
    for row, draws, out in zip(p.cumsum(axis=1), uniforms.T, codes, strict=True):
        out[:] = np.searchsorted(row, draws * row[-1], side="right")
    return codes.T


RegionLike = Region | str | Mapping[Any, Any]


def as_region(region: RegionLike | None) -> Region:
    """A region from itself, a pattern or a dict. None is the uniform distribution."""
    if isinstance(region, Region):
        return region
    return Region({} if region is None else region)


def as_regions(regions: RegionLike | Iterable[RegionLike]) -> list[Region]:
    """One region or several, as a list."""
    if isinstance(regions, Region | str | Mapping):
        return [as_region(regions)]
    if not isinstance(regions, Iterable):
        raise TypeError(f"regions must be a list of regions, not {regions!r}.")
    return [as_region(region) for region in regions]


def distinct_labels(regions: Iterable[Region]) -> list[str]:
    """The regions' labels, numbered where they would repeat, to serve as a coordinate."""
    labels: list[str] = []
    for region in regions:
        label, number = region.label, 1
        while label in labels:
            label = f"{region.label} ({(number := number + 1)})"
        labels.append(label)
    return labels
