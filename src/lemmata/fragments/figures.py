"""The figures that show what is wrong with a fragment or a set."""

from lemmata.fragments.running import PortResult
from lemmata.fragments.terminal import exhibits
from lemmata.pictures.figures import Figure, figure
from lemmata_spec.domain import View


def exhibit_figures(result: PortResult) -> list[Figure]:
    return [
        figure(View(exhibit.board, answer, exhibit.marks, exhibit.caption))
        for exhibit in exhibits(result)
        for answer in exhibit.answers
    ]
