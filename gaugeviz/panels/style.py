"""Colours, and the order of characters. The palettes suit colour-blind readers."""

from itertools import accumulate, cycle

from ..core.alphabets import ALPHABETS
from ..core.region import Region
from ..core.space import Space

# ColorBrewer's RdBu (Cynthia Brewer), from blue for negative to red for positive.
SIGNED = [
    *("#053061", "#2166ac", "#4393c3", "#92c5de", "#d1e5f0"),
    "#f7f7f7",
    *("#fddbc7", "#f4a582", "#d6604d", "#b2182b", "#67001f"),
]
STRENGTH = ["#f7f7f7", "#d5cfe6", "#9e93c8", "#6a51a3", "#2d0a59"]
UNMEASURED = "#c9cdd3"
BLACK, ACCENT, HIGHLIGHT = "#1a1a1a", "#0b6bb5", "#c2570c"

# logomaker's "colorblind_safe" scheme.
_NUCLEOTIDES = {"A": "#009980", "C": "#59b3e6", "G": "#e69b04", "TU": BLACK}
# The groups of logomaker's "chemistry" scheme, in Okabe and Ito's colours.
_AMINO_ACIDS = {
    "AVLIMFWP": BLACK,
    "GCSTY": "#009e73",
    "NQ": "#cc79a7",
    "HKR": "#0072b2",
    "DE": "#d55e00",
}
_OTHERS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", BLACK]
_GAP = "#999999"


def _scheme(space: Space) -> dict[str, str]:
    characters = set(space.characters) - set("-X")
    if characters <= set("ACGTU") or characters in (set("ACGTN"), set("ACGUN")):
        return _NUCLEOTIDES
    if characters <= set(ALPHABETS["protein"]):
        return _AMINO_ACIDS
    return {c: _OTHERS[k % len(_OTHERS)] for k, c in enumerate(space.characters)}


def _groups(space: Space) -> list[str]:
    if _scheme(space) is not _AMINO_ACIDS:
        return [space.characters]
    groups = ("".join(c for c in group if c in space.characters) for group in [*_AMINO_ACIDS, "X-"])
    return [group for group in groups if group]


def display_characters(space: Space) -> str:
    """The characters from top to bottom; amino acids are grouped by chemistry."""
    return "".join(_groups(space))


def group_starts(space: Space) -> list[int]:
    """The rows at which a new chemical group begins."""
    return list(accumulate(map(len, _groups(space))))[:-1]


def letter_colours(space: Space) -> dict[str, str]:
    colours = {c: colour for group, colour in _scheme(space).items() for c in group}
    return {c: colours.get(c, _GAP) for c in space.characters}


def order_colour(order: int) -> str:
    return (BLACK, "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")[order % 7]


def region_colours(space: Space, regions: list[Region]) -> list[str]:
    """Grey for the whole space when other regions stand beside it."""
    colours = cycle([ACCENT, *_OTHERS[1:]])
    return [_GAP if len(regions) > 1 and r.is_uniform(space) else next(colours) for r in regions]
