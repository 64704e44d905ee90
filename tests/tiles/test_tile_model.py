import pytest

from lemmata import (
    ALL_OR_NOTHING,
    WATER_WALK,
    BadInput,
    Cell,
    Composition,
    Pose,
    Side,
    Tile,
    TileSet,
    read_board,
    write_board,
)
from lemmata_checkers.codec import dump, load
from lemmata_spec.tmetacell import GADGETS

HOOK = Tile(
    read_board(WATER_WALK, "1~~\n~~~\n~~2"),
    frozenset(),
    frozenset([Side.W]),
    frozenset([Side.E, Side.S]),
)
BLANK = read_board(ALL_OR_NOTHING, "...\n...\n...")


def test_a_pose_mirrors_first_and_then_turns_clockwise():
    turned, both = HOOK.posed(Pose(0, 1)), HOOK.posed(Pose(0, 1, True))
    assert write_board(turned.board).split() == ["~~1", "~~~", "2~~"]
    assert (turned.ins, turned.closed) == ({Side.N}, Side.E)
    assert write_board(both.board).split() == ["2~~", "~~~", "~~1"]
    assert (both.ins, both.closed) == ({Side.S}, Side.E)


def test_directed_tiles_connect_only_where_a_way_out_faces_a_way_in():
    tiles = TileSet((HOOK,), mirror=True)
    laid = Composition(tiles, ((Pose(), Pose(), Pose(0, 0, True)),))
    assert laid.graph.arcs == {(Cell(0, 0), Cell(0, 1))}


def test_a_seam_is_a_wall_where_either_tile_says_so():
    left, right = Tile(BLANK, {(Cell(0, 2), Side.E)}), Tile(BLANK, {(Cell(2, 0), Side.W)})
    board = Composition(TileSet((left, right)), ((Pose(0), Pose(1)),)).board
    assert board.walls == {(Cell(0, 2), Cell(0, 3)), (Cell(2, 2), Cell(2, 3))}
    assert len(board.regions) == 1


def test_a_composition_can_be_stored():
    laid = Composition(GADGETS["remlen"].tiles, ((Pose(3, 2, True),), (Pose(1),)))
    assert load(Composition, dump(laid)) == laid


@pytest.mark.parametrize(
    "poses", [(), ((),), ((Pose(1),),), ((Pose(0, 0, True),),), ((Pose(),), (Pose(), Pose()))]
)
def test_a_composition_is_a_rectangle_of_allowed_poses(poses):
    with pytest.raises(BadInput):
        Composition(GADGETS["nothing"].tiles, poses)


@pytest.mark.parametrize("tiles", [(), (HOOK, Tile(BLANK))])
def test_a_set_has_tiles_that_can_lie_side_by_side(tiles):
    with pytest.raises(BadInput):
        TileSet(tiles)
