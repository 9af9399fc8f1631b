"""A progress bar that appears only once work has gone on long enough to wonder about."""

from typing import Any

from tqdm.auto import tqdm


def progress_bar(description: str, total: int | None, shown: bool) -> Any:
    return tqdm(desc=description, total=total, delay=2, leave=False, disable=not shown)
