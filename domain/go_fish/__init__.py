"""Go Fish."""

from domain.cards import PACK
from domain.game import Game
from domain.go_fish import decide, table, view
from domain.go_fish.bots import BOTS
from domain.go_fish.narration import NOTATION
from domain.go_fish.options import OPTIONS

GO_FISH = Game(
    name="go_fish",
    title="Go Fish",
    rules_version=1,
    players=range(2, 7),
    options=OPTIONS,
    deck=lambda _options: PACK,
    new_table=table.Table.empty,
    start=decide.start,
    decide=decide.decide,
    evolve=table.evolve,
    view=view.view,
    legal_moves=view.legal_moves,
    scores=table.Table.scores,
    visibility=view.VISIBILITY,
    bots=BOTS,
    notation=NOTATION,
)
