"""What every widget shares: the bundle, its data, and one synced state."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from .wire import pack

_STATIC = Path(__file__).parent / "static"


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
    _esm = (_STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (_STATIC / "widget.css").read_text(encoding="utf-8")
    _data: Any = traitlets.Dict().tag(sync=True)
    _state: Any = traitlets.Dict().tag(sync=True)
    _fields: ClassVar[Mapping[str, Field]] = {}

    def __init__(self, model: Any, data: dict[str, Any], values: dict[str, Any]) -> None:
        self._model = model
        checked = self._checked(values)
        for name, value in checked.items():
            self.set_trait(name, value)
        self._mirrored = self._for_browser(checked)
        super().__init__(_data=pack(data), _state=self._mirrored)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._fields:
            self.update(**{name: value})
        else:
            super().__setattr__(name, value)

    def update(self, **values: Any) -> None:
        """Set several attributes as one change. If any is refused, none is set."""
        if unknown := values.keys() - self._fields.keys():
            raise TypeError(
                f"There is no {min(unknown)!r} to set; choose from {list(self._fields)}."
            )
        checked = self._checked(values)
        self._apply(checked, {**self._mirrored, **self._for_browser(checked)})

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        return {name: self._fields[name].check(self._model, v) for name, v in values.items()}

    def _for_browser(self, values: dict[str, Any]) -> dict[str, Any]:
        return {
            name: None if value is None else self._fields[name].to_browser(self._model, value)
            for name, value in values.items()
        }

    def _from_browser(self, state: dict[str, Any]) -> dict[str, Any]:
        """The values of the entries of `state` that differ from the traits."""
        return {
            name: None if data is None else self._fields[name].from_browser(self._model, data)
            for name, data in state.items()
            if data != self._mirrored[name]
        }

    @traitlets.observe("_state")
    def _follow_browser(self, _: Any) -> None:
        if self._state != self._mirrored:
            self._apply(self._from_browser(self._state), self._state)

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
