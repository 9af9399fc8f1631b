"""A model in words: its kind, and its text and HTML reprs."""

from html import escape
from typing import TYPE_CHECKING

import numpy as np

from .alphabets import ALPHABETS
from .evidence import NO_WILD_TYPE, extrapolation_text
from .gauge import gauge_label
from .layout import Layout
from .views import feature_labels

if TYPE_CHECKING:
    from .model import Model


def order_name(order: int) -> str:
    return ("constant", "additive", "pairwise")[order] if order <= 2 else f"order {order}"


def model_kind(layout: Layout) -> str:
    if layout.order == 2 and len(layout.sizes) > 2 and (np.diff(layout.orbits_of(2)) == 1).all():
        return "nearest-neighbour"
    return "all-order" if layout.is_all_order and layout.order > 2 else order_name(layout.order)


def headline(model: "Model") -> str:
    parts = [model.name, model_kind(model.layout), f"{model.n_parameters:,} parameters"]
    return " · ".join(filter(None, [*parts, f"{model.n_draws:,} draws" if model.n_draws else None]))


def _facts(model: "Model") -> dict[str, str]:
    names = {characters: name for name, characters in ALPHABETS.items()}
    alphabet = names.get(model.alphabets[0], model.alphabets[0])
    if len(set(model.alphabets)) > 1:
        sizes = sorted(set(model.space.sizes))
        count = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        alphabet = f"{count} characters per position, from {model.space.characters}"
    facts = {
        "gauge": gauge_label(model.gauge),
        "positions": f"{model.space.positions_text()} (L = {len(model.space)})",
        "alphabet": alphabet,
        "gauge freedoms": f"{model.n_gauge_freedoms:,}",
        "wild type": model.wild_type,
        "units": model.units,
    }
    if model.held_out_r2 is not None:
        facts["held-out R²"] = f"{model.held_out_r2:.3f}"
    if coverage := model.evidence and model.evidence.coverage:
        measured = (
            f"{np.count_nonzero(coverage.counts):,} of {len(coverage.counts):,} features measured"
        )
        facts["data"] = f"{coverage.counts[0]:,} rows; {measured}"
    if model.evidence and model.evidence.lacks_wild_type:
        facts["note"] = f"{NO_WILD_TYPE}; see wild_type_value= in read_measurements"
    facts["caution"] = extrapolation_text(model.extrapolation)
    if model.gauge is None:
        facts["gauge"] = "not fixed; call .fix_gauge(...) before reading the parameters"
    else:
        facts["constant"] = f"{model.theta[..., 0].mean():.4g}"
    return {key: value for key, value in facts.items() if value}


def as_text(model: "Model") -> str:
    facts = (f"  {key}: {value}" for key, value in _facts(model).items())
    return "\n".join([f"<Model: {headline(model)}>", *facts])


def as_html(model: "Model") -> str:
    rows = {key: escape(value) for key, value in _facts(model).items()}
    if model.gauge is not None and 1 < model.theta.size <= 2_000_000:
        theta = model.theta.reshape(-1, model.n_parameters).mean(axis=0)
        largest = 1 + np.argsort(-np.abs(theta[1:]))[:4]
        labels = feature_labels(model.space, model.layout, largest)
        rows["largest terms"] = ", ".join(
            f"<code>{escape(model.space.feature_name(label))}</code> {value:+.3g}"
            for label, value in zip(labels, theta[largest], strict=True)
        )
    cell = 'style="text-align:left;overflow-wrap:anywhere"'
    body = "".join(f"<tr><th {cell}>{key}</th><td {cell}>{rows[key]}</td></tr>" for key in rows)
    # The class names keep MathJax away from a "$" in a name.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<strong>{escape(headline(model))}</strong><table>{body}</table></div>"
    )
