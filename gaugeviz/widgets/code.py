"""A few lines of Python that reproduce a view. js/controls/code.ts writes the same in a browser."""

from typing import TYPE_CHECKING

from ..core.gauge import Gauge
from ..core.region import Region
from ..core.space import Space

if TYPE_CHECKING:
    from .explorer import Explorer


def _region_code(space: Space, region: Region) -> str:
    name = f", name={region.name!r}" if region.name else ""
    if pattern := region.in_order(space).pattern:
        return f"gv.Region({pattern!r}{name})"
    if centre := region.centre:
        return f"gv.Region.around({centre[0]!r}, {centre[1]!r}{name})"
    rows = zip(space.positions, space.alphabets, region.resolve(space).tolist(), strict=True)
    weights = {
        position: {c: float(f"{w:.12g}") for c, w in zip(alphabet, row, strict=False) if w}
        for position, alphabet, row in rows
        if len(set(row[: len(alphabet)])) > 1
    }
    return f"gv.Region({weights!r}{name})"


def _gauge_code(space: Space, gauge: Gauge, region: Region) -> str:
    if gauge.penalty:
        return "explorer.gauge"  # A matrix is too long to write out.
    arguments = [repr(gauge.sequence)] if gauge.sequence else []
    if gauge.name == "parametric":
        arguments.append(f"eta={gauge.eta!r}")
    if gauge.region:
        own = "region" if gauge.region == region else _region_code(space, gauge.region)
        arguments.append(f"region={own}" if arguments else own)
    return f"gv.gauges.{gauge.name.replace('-', '_')}({', '.join(arguments)})"


def view_code(view: "Explorer") -> str:
    space = view.model.space
    options = [
        f"{name}={getattr(view, name)!r}"
        for name in ("order", "pair", "limits")
        if getattr(view, name) is not None
    ]
    options += ["against='measurements'"] * (view.against == "measurements")
    return (
        "import gaugeviz as gv\n\n"
        "# model is the Model that you explored"
        f"{', and explorer is the widget' if view.gauge.penalty else ''}.\n"
        f"region = {_region_code(space, view.region)}\n"
        f"fixed = model.fix_gauge({_gauge_code(space, view.gauge, view.region)})\n"
        f"figure = gv.plot.overview(fixed, region, {', '.join(options)})\n"
    )
