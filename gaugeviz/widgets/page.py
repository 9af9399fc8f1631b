"""A widget as one HTML file, which needs neither a kernel nor a network."""

import json
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from .wire import as_text, pack

STATIC = Path(__file__).parent / "static"

_PAGE = Template("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="$policy">
<title>$title</title>
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; font-family: sans-serif }
body { max-width: 1500px; margin: auto; padding: 12px }
body.framed { max-width: none; padding: 0 }
$css
</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<main></main>
<script type="application/json" id="gaugeviz-data">$data</script>
<script type="module">$script</script>
</body>
</html>
""")
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"

# An attribute, because some hosts don't run the scripts in an output.
_FOLLOW_HEIGHT = (
    "window.addEventListener('message', (event) => {"
    "if (event.source === this.contentWindow && event.data.gaugevizHeight)"
    " this.style.height = event.data.gaugevizHeight + 'px' });"
    "this.contentWindow.postMessage('height', '*')"
)


def render_page(title: str, data: dict[str, Any], state: dict[str, Any]) -> str:
    content = json.dumps({"data": as_text(pack(data)), "state": state}, separators=(",", ":"))
    return _PAGE.substitute(
        policy=_POLICY,
        title=escape(title),
        css=(STATIC / "widget.css").read_text(encoding="utf-8"),
        data=content.replace("<", r"\u003c"),  # So that no text can end the script element.
        script=(STATIC / "page.js").read_text(encoding="utf-8"),
    )


@dataclass(frozen=True, repr=False)
class Embedded:
    """A page in a sandboxed frame, to display as a cell's output."""

    title: str
    page: str

    def _repr_html_(self) -> str:
        # On one line, since Markdown-based publishers end an HTML block at an empty line.
        page = escape(self.page).replace("\n", "&#10;")
        return (
            f'<div><iframe title="{escape(self.title)}" sandbox="allow-scripts allow-downloads" '
            f'style="display:block;width:100%;height:820px;border:0" onload="{_FOLLOW_HEIGHT}" '
            f'srcdoc="{page}"></iframe></div>'
        )

    def __repr__(self) -> str:
        return f"<Embedded widget: {self.title}>"
