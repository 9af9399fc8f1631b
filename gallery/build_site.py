"""Build the lessons into an offline site: ``uv run python gallery/build_site.py [folder]``."""

import sys
from html import escape
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

LESSONS = sorted(Path(__file__).resolve().parent.glob("lesson*.ipynb"))
STYLE = """
body { max-width: 1100px; margin: auto; padding: 16px; color: #1f2430; background: white;
       font: 17px/1.55 -apple-system, "Segoe UI", Helvetica, Arial, sans-serif }
p, li, details { max-width: 46em }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; font-size: 15px }
a { color: #0b6bb5 }
pre { padding: 10px; overflow: auto; border-radius: 6px; background: #f4f5f7; font-size: 14px }
details { margin-bottom: 1em; padding: 6px 12px; border-left: 3px solid #0b6bb5 }
summary { cursor: pointer }
img { max-width: 100% }
table { border-collapse: collapse; border: 0 }
td, th { padding: 2px 12px; border: 0; border-bottom: 1px solid #d5dae1; text-align: right }
.anchor-link { display: none }
""" + HtmlFormatter().get_style_defs(".highlight")


def title_of(lesson: Path) -> str:
    heading = nbformat.read(lesson, 4).cells[0].source.splitlines()[0]
    return escape(heading.removeprefix("# "))


def render(lesson: Path) -> str:
    notebook = nbformat.read(lesson, 4)
    NotebookClient(notebook, store_widget_state=False).execute()
    # The other templates load scripts from the network.
    exporter = HTMLExporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    return exporter.from_notebook_node(notebook)[0]


def build(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    links = [f'<a href="{lesson.stem}.html">{title_of(lesson)}</a>' for lesson in LESSONS]

    def write(name: str, title: str, body: str) -> None:
        (folder / f"{name}.html").write_text(
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>{STYLE}</style>{body}</html>",
            encoding="utf-8",
        )

    items = "".join(f"<p>{link}</p>" for link in links)
    write("index", "Lessons on gauges", f"<h1>Lessons on gauges</h1>{items}")
    for lesson in LESSONS:
        write(lesson.stem, title_of(lesson), f"<nav>{''.join(links)}</nav>{render(lesson)}")


if __name__ == "__main__":
    build(target := Path(sys.argv[1] if sys.argv[1:] else "site"))
    print(f"Open {target / 'index.html'}")
