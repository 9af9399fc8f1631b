"""Potts models: plmc's binary files, and the text files of adabmDCA and bmDCA."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from ..core.alphabets import ALPHABETS, Position, as_alphabets
from ..core.checks import MAX_PARAMETERS, as_finite, check_size
from ..core.evidence import Evidence
from ..core.layout import Layout
from ..core.model import Model
from ..core.space import Space
from .text import FilePath, as_lines, read_bytes, stem_of

_UNITS = "Σh + ΣJ"


def read_potts(
    path: FilePath,
    *,
    alphabet: str | None = None,
    positions: Iterable[Position] | None = None,
    encoding: str = "utf-8",
) -> Model:
    """Read a Potts model as an unfixed pairwise `Model`, in which larger means more probable.

    Parameters
    ----------
    path
        A plmc or EVcouplings ``.model`` file, or text with lines ``J i j a b value`` and
        ``h i a value``.
    alphabet : str, optional
        The characters of numbered states, such as ``"-ACGU"``. A named alphabet gains a leading
        gap if the file has one state more. With 21 states it is protein by default.
    positions : list, optional
        By default plmc's own numbers, or 1…L.
    """
    data = read_bytes(path)
    # plmc's header starts with two small 32-bit integers, whose high bytes are zero.
    binary = data[2:4] == data[6:8] == b"\0\0"
    model = (
        _from_plmc(data, path, positions)
        if binary
        else _from_text(as_lines(data, path, encoding), alphabet, positions)
    )
    return model.labelled(name=stem_of(path), units=_UNITS)


def _from_plmc(data: bytes, path: FilePath, positions: Iterable[Position] | None) -> Model:
    length, q, valid, skipped = np.frombuffer(data.ljust(16, b"\0"), "<i4", 4).tolist()
    pairs = length * (length - 1) // 2 * q * q
    parts = [("u1", 40), ("u1", q), ("<f4", valid + skipped), ("u1", length), ("<i4", length)]
    parts += [("<f4", length * q), ("<f4", length * q), ("<f4", pairs), ("<f4", pairs)]
    ends = list(accumulate(np.dtype(kind).itemsize * count for kind, count in parts))
    if ends[-1] != len(data):
        raise ValueError(
            f"{path} is truncated, or is not a 32-bit plmc model: its header (L = {length}, "
            f"q = {q}) calls for {ends[-1]:,} bytes, and it has {len(data):,}."
        )
    _, letters, _, target, numbers, frequencies, fields, _, couplings = (
        np.frombuffer(data, kind, count, start)
        for (kind, count), start in zip(parts, [0, *ends], strict=False)
    )
    space = Space.create(
        length, letters.tobytes().decode("ascii"), numbers if positions is None else positions
    )
    theta = as_finite(np.concatenate([[0], fields, couplings]), "The file's parameters")
    p = frequencies.reshape(length, q).astype(float)
    model = Model(
        space,
        Layout.up_to(space.sizes, 2),
        theta,
        evidence=Evidence(p / p.sum(axis=1, keepdims=True)),
    )
    wild_type = target.tobytes().decode("ascii").upper()
    return model.labelled(wild_type=wild_type if set(wild_type) <= set(space.characters) else None)


def _from_text(
    lines: list[str], alphabet: str | None, positions: Iterable[Position] | None
) -> Model:
    # A field is held as a coupling of a site with itself.
    sites, states, values, numbers = [], [], list[float](), []
    for number, line in enumerate(lines, 1):
        cells = line.replace("−", "-").upper().split()
        if not cells or cells[0].startswith("#") or (not values and cells[0] not in ("J", "H")):
            continue
        try:
            i, j, a, b, value = (
                cells[1:] if cells[0] == "J" else [cells[k] for k in (1, 1, 2, 2, 3)]
            )
            if (
                (cells[0], len(cells)) not in (("J", 6), ("H", 4))
                or min(int(i), int(j)) < 0
                or (cells[0] == "J" and int(i) == int(j))
            ):
                raise ValueError
            values.append(float(value.replace(",", ".")))
        except (ValueError, IndexError):
            raise ValueError(
                f"Line {number} is {line.strip()[:60]!r}; expected 'J i j a b value' with two "
                "different sites, or 'h i a value'."
            ) from None
        sites.append((int(i), int(j)))
        states.append((a, b))
        numbers.append(number)
    if not values:
        raise ValueError(
            "Found no line 'J i j a b value' or 'h i a value', and this is no plmc file."
        )
    if not (finite := np.isfinite(values)).all():
        raise ValueError(f"Line {numbers[finite.argmin()]} has a value that is NaN or infinite.")
    indices = np.array(sites)
    # A file that lists every coupling in order, and then no field, has lost its end.
    if len(values) > 100 and (indices[:, 0] != indices[:, 1]).all():
        raise ValueError(
            "The file has couplings but no 'h' line, so it may be cut short. If its fields are "
            "all zero, add one such line."
        )
    from_one = bool(indices.min() > 0)
    indices -= from_one
    characters, codes = _read_states(np.array(states), from_one, alphabet)
    length = int(indices.max()) + 1
    check_size(
        length * (length - 1) // 2 * len(characters) ** 2,
        MAX_PARAMETERS,
        "The model has {} couplings",
        "Check the site numbers.",
    )
    space = Space.create(length, characters, positions)
    layout, q = Layout.up_to(space.sizes, 2), len(characters)
    swapped = indices[:, 0] > indices[:, 1]
    indices[swapped], codes[swapped] = indices[swapped, ::-1], codes[swapped, ::-1]
    is_field = indices[:, 0] == indices[:, 1]
    features = (
        np.where(is_field, 1 + indices[:, 0] * q, layout.locate(indices) + codes[:, 0] * q)
        + codes[:, 1]
    )
    theta = np.zeros(layout.size)
    theta[features] = values
    if (clash := theta[features] != values).any():
        raise ValueError(
            f"Line {numbers[clash.argmax()]} gives a parameter that a later line gives another "
            "value."
        )
    return Model(space, layout, theta)


def _read_states(
    states: np.ndarray, from_one: bool, alphabet: str | None
) -> tuple[str, np.ndarray]:
    """The alphabet, and the code of each state."""
    seen, inverse = np.unique(states, return_inverse=True)
    numbered = all(state.isdecimal() for state in seen)
    codes = seen.astype(int) if numbered else np.arange(len(seen))
    first = int(numbered and from_one and codes.min() > 0)
    codes = codes - first
    q = int(codes.max()) + 1
    if alphabet is not None:
        (characters,) = as_alphabets(alphabet, 1)
        if alphabet.lower() in ALPHABETS and (
            q == len(characters) + 1 if numbered else "-" in seen
        ):
            characters = "-" + characters
        if numbered and 2 * q < len(characters):
            raise ValueError(
                f"The file has {q} states, but the alphabet {characters} has {len(characters)}."
            )
    elif not numbered:
        characters = "".join(seen)
    elif q == 21:
        characters = "-" + ALPHABETS["protein"]
    elif q <= 3:
        characters = "".join(str(first + code) for code in range(q))
    else:
        raise ValueError(
            f"The file numbers its {q} states and names no alphabet. Pass alphabet= with the "
            "characters in order, such as '-ACGU' or '-ACGT'."
        )
    if not numbered:
        codes = np.array([characters.find(state) if len(state) == 1 else -1 for state in seen])
    if (unknown := (codes < 0) | (codes >= len(characters))).any():
        raise ValueError(
            f"The file has the state {seen[unknown.argmax()]}, which is not in the alphabet "
            f"{characters}."
        )
    return characters, codes[inverse].reshape(states.shape)
