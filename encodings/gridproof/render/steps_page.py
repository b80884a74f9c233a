"""One self-contained web page that pages through a solve, and through each step's argument."""

import json
from html import escape

from gridproof.explaining.solve_path import SolvePath, Step
from gridproof.puzzle.marks import Footprint, Marks
from gridproof.render.captions import heading_of
from gridproof.render.prose import printable
from gridproof.render.scene import Scene
from gridproof.render.steps import summary
from gridproof.render.steps_data import letters_of, page_data
from gridproof.render.steps_script import SCRIPT
from gridproof.render.svg.page import scene_svg

_STYLE = """
body { font: 16px/1.45 Helvetica, Arial, sans-serif; margin: 1em auto; max-width: 70em;
  padding: 0 1em; background: #fff; color: #111 }
h1 { font-size: 1.3em; margin: 0 } h2 { font-size: 1.05em; margin-top: 0 }
nav { display: flex; flex-wrap: wrap; gap: .5em; align-items: center; margin: .8em 0 }
nav input { flex: 1 } main { display: flex; flex-wrap: wrap; gap: 1.5em }
main > div { flex: 1; min-width: 14em; overflow-wrap: anywhere }
figure { margin: 0; width: 34em; max-width: 100% } figure svg { width: 100%; height: auto }
figcaption { font-size: .85em; color: #555 } figcaption > * { margin-right: .6em }
ol { max-height: 28em; overflow-y: auto; padding-left: 2.6em }
li { cursor: pointer; padding: .1em .3em .1em calc(.3em + 1.1em * var(--depth, 0)) }
li[aria-current] { background: #f8edb0 } [hidden] { display: none }
.supposed { color: #b35900 } .contradiction { color: #c1121f } .recalled { font-style: italic }
"""
_KEY = """<span style="background:#f8edb0">reason</span> <b style="color:#e07000">supposed</b>
<b style="color:#8338ec">follows so far</b> <b style="color:#0a8f4f">concluded</b>
<b style="color:#d62839">ruled out</b>
<span>Coloured dashes: the line is about these cells' values, sum or contents.</span>"""


def steps_page(path: SolvePath) -> str:
    """The puzzle is drawn once. Without scripts, all the steps' words stand beside it."""
    title = _text(heading_of(path.puzzle) or "A way to solve it")
    of_all = "" if path.status == "shown" else f" of {len(path.steps)}"
    pages = "\n".join(_section(step, of_all) for step in path.steps)
    # With no "<" in it, nothing in the data can end the script.
    data = json.dumps(page_data(path), separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width"><style>{_STYLE}</style></head>
<body><h1>{title}</h1><p>{_text(summary(path))}</p>
<nav hidden><button>← Previous</button><button>Next →</button>
<input type="range" min="1" max="{len(path.steps) + 1}" aria-label="Step">
<button>↑ Previous line</button><button>Next line ↓</button></nav>
<main><figure>{scene_svg(Scene(path.puzzle))}
<figcaption hidden>{_KEY} {_marks_key(path)}</figcaption></figure><div>
{pages}
<section id="end"><h2>{"The solution" if path.solved else "What is known then"}</h2></section>
</div></main>
<script>const data = {data};{SCRIPT}</script></body></html>"""


def _section(step: Step, of_all: str) -> str:
    head = f"Step {step.number}{of_all}: {step.kind}, {step.difficulty:.1f}"
    items = "".join(
        f'<li class="{line.kind}" style="--depth:{line.depth}">{_text(line.text)}</li>'
        for line in step.argument
    )
    # A merged step's text is its lines again.
    is_repeated = step.text == " ".join(line.text for line in step.argument)
    words = ("" if is_repeated else f"<p>{_text(step.text)}</p>") + (items and f"<ol>{items}</ol>")
    return f'<section id="{step.number}"><h2>{_text(head)}</h2>{words}</section>'


def _marks_key(path: SolvePath) -> str:
    letters, entries = letters_of(path.puzzle.marks), []
    for layer in path.puzzle.layers.values():
        if isinstance(layer, Footprint):
            entries.append(f"● on the {layer.name}, × off it.")
        elif layer.kind == "routes" and layer.keys and layer.keys[0][::-1] in layer.keys:
            entries.append(f"A ringed arrow: the {layer.name} does not go that way.")
        elif isinstance(layer, Marks) and layer.name in letters:
            is_shade = layer.fill or not layer.is_lettered
            others = "× not" if is_shade else "a thin letter, may be"
            entries.append(f"{letters[layer.name]} on a tint: {layer.name}; {others}.")
    return " ".join(f"<span>{_text(entry)}</span>" for entry in entries)


def in_a_frame(path: SolvePath) -> str:
    """For Jupyter, whose own page must not feel our styles and keys."""
    look = 'sandbox="allow-scripts" width="100%" height="760" style="border:0"'
    return f'<iframe {look} srcdoc="{escape(steps_page(path))}"></iframe>'


def _text(words: str) -> str:
    return escape(printable(words))
