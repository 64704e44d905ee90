"""The public names for writing a `Link`: how a puzzle is laid out in puzz.link URLs and files."""

from lemmata_checkers.links import (
    PEARLS as PEARLS,
    PENCIL_MARKS as PENCIL_MARKS,
    Bits as Bits,
    CellTokens as CellTokens,
    Circles as Circles,
    Dots as Dots,
    FlagLine as FlagLine,
    Groups as Groups,
    LineTokens as LineTokens,
    Link as Link,
    Numbers as Numbers,
    Walls as Walls,
    Words as Words,
    arrows as arrows,
    circles_in_regions as circles_in_regions,
    marks as marks,
    numbered_regions as numbered_regions,
    numbers_only as numbers_only,
)
