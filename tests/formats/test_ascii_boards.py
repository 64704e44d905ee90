from dataclasses import replace

import pytest

from answers import answer
from lemmata.formats import read_puzzle
from lemmata_checkers.description import ANY, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import KINDS
from lemmata_spec.ascii import read_board, read_drawn_board, write_board

ICE, NOTHING, REMLEN = KINDS["icewalk"], KINDS["nothing"], KINDS["remlen"]
DRAWN = """\
3-. .
| |
.-~-.
  | |
. .-3
"""
BOXED = """\
+---+---+---+
| 3***.*|*. |
+ * +   + * +
| .***.***. |
+---+---+---+
"""


@pytest.mark.parametrize(
    "text",
    [
        "3..\n.~.\n..3",
        "3 . .\n. ~ .\n. . 3",
        "\ufeff// a title\r\n\r\n  3..  \r\n\r\n.~. // ice\r\n\t..3\r\n",
        "3\t.\t.\n.\u00a0~  .\n. . 3",
        DRAWN,
    ],
)
def test_every_layout_gives_the_same_board(text):
    assert read_board(ICE, text) == read_puzzle("icewalk/3/3/103m3")[0]


def test_spaces_make_room_for_clues_of_several_digits():
    assert read_board(ICE, "12 ?\n~  .").squares[0] == (Square(".", 12), Square(".", ANY))
    assert read_board(ICE, "12\n~.").squares[0] == (Square(".", 1), Square(".", 2))


@pytest.mark.parametrize(
    ("kind", "text", "url", "moves"),
    [
        (ICE, DRAWN, "icewalk/3/3/103m3", "0,0:RDDRULLU"),
        (REMLEN, BOXED, "remlen/3/2/80/3", "0,0:RRDLLU"),
    ],
)
def test_an_answer_and_an_inner_wall_can_be_typed(kind, text, url, moves):
    drawn = read_puzzle(url)[0], answer(moves)
    assert read_drawn_board(kind, text) == drawn
    assert write_board(*drawn) == text


@pytest.mark.parametrize(
    "text", ["abb\nacd\na=2; c, d = 1", "a2 b b\na c1 d1", ".bb\n.cd\n.=2\nc=1,d=1"]
)
def test_letters_are_regions_and_take_numbers(text):
    assert read_board(REMLEN, text) == read_puzzle("remlen/3/2/mc/2g11")[0]


def test_a_character_that_is_no_ground_of_the_kind_is_a_letter():
    assert len(read_board(NOTHING, "#o#").regions) == 3
    assert read_board(REMLEN, "a#a\na=5").clues == {(0, 0): 5, (0, 2): 5}


def test_a_kind_of_ones_own_has_its_own_grounds():
    pearls = replace(ICE, title="Pearls", grounds=".wb", numbered="wb")
    board = read_board(pearls, "w 3 b12\nFull")
    assert board.squares == ((Square("w"), Square("w", 3), Square("b", 12)),)
    assert write_board(board) == "w   3   b12\nfull\n"
    with pytest.raises(BadInput, match="cannot be typed"):
        write_board(replace(board, kind=replace(pearls, grounds=".wb-")))


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (ICE, "3..\n.x.", "line 2: 'x' is no cell of Ice Walk"),
        (ICE, "3..\n\n.~", "line 3: this row has 2 places, but line 1 has 3"),
        (ICE, "3 . .\n.~.", "line 2: this row has 1 places"),
        (ICE, ".-. .\n |\n. . .", "line 2: the | in column 2 joins no two places"),
        (ICE, ".-.\n|", "line 2: there is no row under"),
        (ICE, ".-.-", "outside"),
        (ICE, ".|.", "cannot join"),
        (ICE, "// nothing", "nothing is drawn"),
        (ICE, BOXED, "has no walls"),
        (NOTHING, "a3", "has no clue"),
        (REMLEN, "a3a", "the 3 at 0,1 needs a region letter"),
        (REMLEN, "ab\nc=1", "no region 'c'"),
        (REMLEN, "ab\na=1, a=2", "has a number already"),
        (REMLEN, "ab\na=1x", "expected numbers"),
        (REMLEN, "a1 a2", "two different clues"),
        (REMLEN, BOXED.replace("3***.", "3*  ."), "broken in column 5"),
        (REMLEN, BOXED.replace("+   +", " +  +"), "line 3: this line is out of step"),
        (REMLEN, BOXED[:-14], "above and below every row"),
        (ICE, ("." * 2001 + "\n") * 4002, "over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_board_that_cannot_be_read_is_refused_with_its_cause(kind, text, cause):
    with pytest.raises(BadInput) as refusal:
        read_board(kind, text)
    assert cause in str(refusal.value)
