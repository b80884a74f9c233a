"""Puzzles, solutions and verdicts as SVG.

A picture brings its own paper, so it reads on a page of any colour. It has no ids, classes or style
sheet, so pictures that share a page cannot affect one another.
"""

from gridproof.render.svg.page import candidates_svg, picture_of, svg, verdict_svg

__all__ = ["candidates_svg", "picture_of", "svg", "verdict_svg"]
