"""Every game's own mechanics, against odds computed apart from the engine."""

import pytest

from tests.games.d4pool import mechanics as d4pool
from tests.games.hdpool import mechanics as hdpool
from tests.games.odds import assert_agrees, cases, grids
from tests.games.osbdp import mechanics as osbdp
from tests.games.ose import mechanics as ose

GAMES = {game.GAME.id: game for game in (d4pool, hdpool, osbdp, ose)}
CASES = [pytest.param(GAMES[id], case, id=case.id) for id in GAMES for case in cases(id)]
GRIDS = [
    pytest.param(GAMES[id], grid, id=f"{id}.{family}")
    for id in GAMES
    for family, grid in grids(id).items()
]


@pytest.mark.parametrize(("game", "case"), CASES)
def test_each_case(game, case):
    assert_agrees(game.answer(case), case)


@pytest.mark.parametrize(("game", "grid"), GRIDS)
def test_each_grid(game, grid):
    for case in grid:
        assert_agrees(game.answer(case), case)
