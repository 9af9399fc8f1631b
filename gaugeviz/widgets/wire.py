"""Data on their way to the browser: JSON, with arrays set aside as binary buffers."""

import base64
import math
from typing import Any

import numpy as np


def pack(value: Any) -> dict[str, Any]:
    """The content and its buffers. `unpack` in js/host.ts is the inverse."""
    buffers: list[bytes] = []

    def visit(item: Any) -> Any:
        if isinstance(item, np.ndarray) and item.ndim:
            kind = {"f": "float64", "i": "int32"}.get(item.dtype.kind, "uint8")
            buffers.append(item.astype(kind, copy=False).tobytes())
            return {"$array": kind, "buffer": len(buffers) - 1}
        if isinstance(item, np.ndarray | np.generic):
            item = item.item()
        if isinstance(item, dict):
            return {key: visit(entry) for key, entry in item.items()}
        if isinstance(item, list | tuple):
            return [visit(entry) for entry in item]
        if isinstance(item, float) and not math.isfinite(item):
            return {"$number": "NaN"}  # JSON has none.
        return item

    return {"content": visit(value), "buffers": buffers}


def as_text(packed: dict[str, Any]) -> dict[str, Any]:
    """Packed data with base64 buffers, for a file."""
    return {**packed, "buffers": [base64.b64encode(data).decode() for data in packed["buffers"]]}
