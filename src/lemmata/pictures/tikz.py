"""A scene as TikZ. It needs no library of TikZ, and its text is in the font of the paper."""

from collections.abc import Iterator, Sequence

from lemmata.pictures.scene import (
    Areas,
    Discs,
    Ink,
    Label,
    Lines,
    Polyline,
    Scene,
    Shape,
    flatten,
    number,
)
from lemmata.pictures.tex import escape
from lemmata_checkers.errors import BadInput

# In points: a cell, and the room that a picture shrinks to fit, which is LaTeX's usual text block.
UNIT, WIDEST, TALLEST = 17.0, 340.0, 520.0
# TeX copies a path whenever it grows, so long ones are cut up.
PIECES = 200
# pdflatex holds a whole picture in its 5,000,000 words of memory, of which LaTeX and TikZ take
# 1,850,000, and the paper needs some too. These are the words for each thing drawn, as measured.
MAX_WORDS, LABEL, LETTER, DISC, POINT = 2_400_000, 300, 2, 175, 16

# `\@nodocument` is `\relax` once a document has begun. Before that, the file makes its own page.
OPENING = r"""%% Drawn by Lemmata. Include it in a document that loads tikz, or compile it alone.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\lemmataend{}\else
  \documentclass{article}\usepackage{tikz}\pagestyle{empty}
  \usepackage[papersize={%spt,%spt},margin=0.5pt]{geometry}
  \begin{document}\noindent\def\lemmataend{\end{document}}\fi
\begin{tikzpicture}[x=1pt, y=-1pt, line cap=round, line join=round,
  every node/.style={inner sep=0pt, text=lemmata-black, font=\fontsize{10}{10}\selectfont}]"""


def to_tikz(scene: Scene) -> str:
    unit = min(UNIT, WIDEST / scene.width, TALLEST / scene.height)
    width, height = scene.width * unit, scene.height * unit
    lines = [OPENING % (number(width + 2), number(height + 2))]
    lines += [rf"\definecolor{{{_colour(ink)}}}{{HTML}}{{{ink.value.upper()}}}" for ink in Ink]
    lines.append(rf"\useasboundingbox (0,0) rectangle ({number(width)},{number(height)});")
    shapes = list(flatten(scene, scale=unit))
    if (words := sum(map(_words, shapes))) > MAX_WORDS:
        over = f"it has {words / MAX_WORDS:.0%} of the most that pdflatex has memory for"
        raise BadInput(f"this picture is too large for TikZ: {over}; draw it as SVG")
    for shape in shapes:
        lines += _commands(shape)
    return "\n".join([*lines, r"\end{tikzpicture}\lemmataend"]) + "\n"


def _words(shape: Shape) -> int:
    match shape:
        case Lines(paths) | Areas(paths):
            return POINT * sum(map(len, paths))
        case Discs(centres):
            return DISC * len(centres)
        case Label(_, text):
            return LABEL + LETTER * len(text)


def _commands(shape: Shape) -> Iterator[str]:
    match shape:
        case Lines(polylines, ink, width, dashed):
            style = f"{_colour(ink)}, line width={number(width)}pt"
            if dashed:
                style += f", dash pattern=on {number(1.5 * width)}pt off {number(2.5 * width)}pt"
            yield from _in_pieces(rf"\draw[{style}]", [_path(line) for line in polylines])
        case Areas(polygons, ink):
            outlines = [_path(polygon) + "--cycle" for polygon in polygons]
            yield from _in_pieces(rf"\fill[{_colour(ink)}]", outlines)
        case Discs(centres, radius, ink, outline):
            rim = f", draw={_colour(Ink.BLACK)}, line width={number(outline)}pt" if outline else ""
            command = rf"\path[fill={_colour(ink)}{rim}, radius={number(radius)}pt]"
            yield from _in_pieces(command, [f"{_path([spot])} circle[]" for spot in centres])
        case Label((x, y), text, size, ink):
            style = f"anchor=base, scale={number(max(size / 10, 0.001))}"
            style += f", text={_colour(ink)}" * (ink is not Ink.BLACK)
            yield rf"\node[{style}] at {_path([(x, y + 0.33 * size)])} {{{escape(text)}}};"


def _in_pieces(command: str, parts: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(parts), PIECES):
        yield "\n  ".join([command, *parts[start : start + PIECES]]) + ";"


def _path(polyline: Polyline) -> str:
    return "--".join(f"({number(x)},{number(y)})" for x, y in polyline)


def _colour(ink: Ink) -> str:
    return f"lemmata-{ink.name.lower()}"
