"""Set systems and lists of numbers as JSON. The numbers of a partition may stand alone."""

from typing import Any

from lemmata.formats.instances import reads
from lemmata.formats.sources import parsed
from lemmata.problems.standard.reading import from_object, is_json, numbers_in
from lemmata_checkers.annotations import analyse
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.sets import NumberList, SetSystem


@reads(SetSystem, NumberList)
def read_sets(text: str, problem: Problem) -> Any:
    shape = analyse(problem.instance).origin
    if shape is NumberList and text.strip() and not is_json(text):
        return NumberList(tuple(numbers_in(text.split())))
    data = parsed(text)
    if shape is NumberList and type(data) is list:
        data = {"numbers": data}
    return from_object(shape, data)
