"""What every widget shares: the bundle, its data, and one synced state."""

import base64
import io
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from os import PathLike
from typing import Any, ClassVar

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from ..io.atomic import replacing
from .page import STATIC, Embedded, render_page
from .wire import pack


def one_of(names: Iterable[str], known: Collection[str], what: str) -> list[str]:
    """Distinct names, all of them known."""
    listed = list(dict.fromkeys([names] if isinstance(names, str) else names))
    for name in listed:
        if name not in known:
            raise ValueError(f"There is no {what} {name!r}; choose from {', '.join(known)}.")
    return listed


def _unchanged(_: Any, value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Field:
    """One entry of a widget's state. Each function takes the widget's model and a value."""

    check: Callable[[Any, Any], Any]
    to_browser: Callable[[Any, Any], Any] = _unchanged
    from_browser: Callable[[Any, Any], Any] = _unchanged


class Widget(anywidget.AnyWidget):
    """A widget whose public traits mirror one synced dict, so that no change is seen half made."""

    # Text, because a Path here keeps closed widgets alive.
    _esm = (STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (STATIC / "widget.css").read_text(encoding="utf-8")
    _data: Any = traitlets.Dict().tag(sync=True)
    _state: Any = traitlets.Dict().tag(sync=True)
    _fields: ClassVar[Mapping[str, Field]] = {}

    def __init__(self, model: Any, values: dict[str, Any]) -> None:
        self._model = model
        checked = self._checked(values)
        for name, value in checked.items():
            self.set_trait(name, value)
        self._mirrored = self._for_browser(checked)
        super().__init__(
            _data=pack(self._describe()), _state=self._mirrored, layout={"width": "100%"}
        )

    def _describe(self) -> dict[str, Any]:
        """What the browser needs to know, besides the state."""
        raise NotImplementedError

    def _still(self) -> Any:
        """A matplotlib Figure or Axes, to stand in where nothing runs."""
        raise NotImplementedError

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._fields:
            self.update(**{name: value})
        elif (
            name[0] != "_"
            and not hasattr(self, name)
            and (near := get_close_matches(name, self._fields, 1, 0.8))
        ):
            raise AttributeError(f"There is no {name!r} to set. Did you mean {near[0]!r}?")
        else:
            super().__setattr__(name, value)

    def update(self, **values: Any) -> None:
        """Set several attributes as one change. If any is refused, none is set."""
        checked = self._checked(values)
        self._apply(checked, {**self._mirrored, **self._for_browser(checked)})

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        if unknown := values.keys() - self._fields.keys():
            raise TypeError(
                f"There is no {min(unknown)!r} to set; choose from {list(self._fields)}."
            )
        return {name: self._fields[name].check(self._model, v) for name, v in values.items()}

    def _for_browser(self, values: dict[str, Any]) -> dict[str, Any]:
        return {
            name: None if value is None else self._fields[name].to_browser(self._model, value)
            for name, value in values.items()
        }

    def _from_browser(self, state: dict[str, Any]) -> dict[str, Any]:
        return {
            name: None if data is None else self._fields[name].from_browser(self._model, data)
            for name, data in state.items()
        }

    @traitlets.observe("_state")
    def _follow_browser(self, _: Any) -> None:
        if self._state != self._mirrored:
            changed = {
                key: data for key, data in self._state.items() if data != self._mirrored[key]
            }
            self._apply(self._from_browser(changed), self._state)

    def _apply(self, values: dict[str, Any], state: dict[str, Any]) -> None:
        # Renamed regions compare equal, so traitlets would not tell observers of them.
        renamed = [
            Bunch(name=name, old=getattr(self, name), new=value, owner=self, type="change")
            for name, value in values.items()
            if value == getattr(self, name) and state[name] != self._mirrored[name]
        ]
        with self.hold_trait_notifications():
            self._state = self._mirrored = state
            for name, value in values.items():
                self.set_trait(name, value)
        for change in renamed:
            self.notify_change(change)

    def _page_content(self, title: str | None) -> tuple[str, dict[str, Any], dict[str, Any]]:
        """The title, data and state of an exported page."""
        data = self._describe()
        data["title"] = title or data["title"]
        return data["title"], data, self._mirrored

    def to_html(
        self, path: str | PathLike[str], *, title: str | None = None, **options: Any
    ) -> None:
        """Write the widget as one interactive file, which needs no kernel and no network.

        The page opens in the current state, and keeps its address a link to whatever it shows.
        An explorer also takes `panels` and `locked`, as `gaugeviz.explore` does. Its attached
        measurements stay out of the page unless you pass ``measurements=True``.
        """
        page = render_page(*self._page_content(title, **options))
        with replacing(path) as scratch:
            scratch.write_text(page, encoding="utf-8")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from matplotlib import pyplot as plt

        if (bundle := super()._repr_mimebundle_(**options)) is None:
            return None
        with plt.ioff():
            figure = self._still().get_figure(root=True)
        figure.savefig(image := io.BytesIO(), format="png", dpi=80)
        plt.close(figure)
        return {**bundle[0], "image/png": base64.b64encode(image.getvalue()).decode()}, bundle[1]

    def close(self) -> None:
        """Close the widget, and free the data that it holds for the browser."""
        if self.comm is not None:
            super().close()
            self.layout.close()
            self._data = {}


def embed(widget: Widget, *, title: str | None = None, **options: Any) -> Embedded:
    """The page of ``widget.to_html`` as a cell's output, in a frame that sizes itself.

    Unlike a widget, it survives nbconvert, Quarto and Jupyter Book, and works offline there.
    `options` are those of ``to_html``.
    """
    if not isinstance(widget, Widget):
        raise TypeError(
            f"Expected a gaugeviz widget, such as gv.explore(model), not {type(widget).__name__}."
        )
    content = widget._page_content(title, **options)
    return Embedded(content[0], render_page(*content))
