"""A few lines of Python that reproduce a view. js/controls/code.ts writes the same in a browser."""

from typing import TYPE_CHECKING

from ..core.gauge import Gauge
from ..core.model import Model
from ..core.region import Region

if TYPE_CHECKING:
    from .explorer import Explorer


def _region_code(model: Model, region: Region) -> str:
    name = f", name={region.name!r}" if region.name else ""
    if region == model.data_region:
        return "model.data_region"
    if pattern := region.in_order(space := model.space).pattern:
        long_and_uniform = len(pattern) > 30 and not pattern.strip(".")
        return f"gv.Region({'{}' if long_and_uniform else repr(pattern)}{name})"
    if centre := region.centre:
        return f"gv.Region.around({centre[0]!r}, {centre[1]!r}{name})"
    rows = zip(space.positions, space.alphabets, region.resolve(space).tolist(), strict=True)
    weights = {
        position: {c: float(f"{w:.12g}") for c, w in zip(alphabet, row, strict=False) if w}
        for position, alphabet, row in rows
        if len(set(row[: len(alphabet)])) > 1
    }
    return f"gv.Region({weights!r}{name})"


def _gauge_code(model: Model, gauge: Gauge, region: Region) -> str:
    if gauge.penalty:
        return "explorer.gauge"  # A matrix is too long to write out.
    arguments = [repr(gauge.sequence)] if gauge.sequence else []
    if gauge.name == "parametric":
        arguments.append(f"eta={gauge.eta!r}")
    if gauge.region:
        own = "region" if gauge.region == region else _region_code(model, gauge.region)
        arguments.append(f"region={own}" if arguments else own)
    return f"gv.gauges.{gauge.name.replace('-', '_')}({', '.join(arguments)})"


def view_code(view: "Explorer") -> str:
    model = view.model
    options = [
        f"{name}={getattr(view, name)!r}"
        for name in ("order", "pair", "window", "limits")
        if getattr(view, name) is not None
    ]
    options += ["against='measurements'"] * (view.against == "measurements")
    return (
        "import gaugeviz as gv\n\n"
        "# model is the Model that you explored"
        f"{', and explorer is the widget' if view.gauge.penalty else ''}.\n"
        f"region = {_region_code(model, view.region)}\n"
        f"fixed = model.fix_gauge({_gauge_code(model, view.gauge, view.region)})\n"
        f"figure = gv.plot.overview(fixed, region, {', '.join(options)})\n"
    )
