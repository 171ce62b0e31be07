"""Go Fish."""

from cardledger.domain.cards import PACK
from cardledger.domain.game import Game
from cardledger.domain.go_fish import decide, events, moves, table, view
from cardledger.domain.go_fish.bots import BOTS
from cardledger.domain.go_fish.narration import NOTATION
from cardledger.domain.go_fish.options import OPTIONS

GO_FISH = Game(
    name="go_fish",
    title="Go Fish",
    rules_version=1,
    players=range(2, 7),
    options=OPTIONS,
    moves=moves.Move,
    events=events.Event,
    table_view=view.TableView,
    refusals=moves.REFUSALS,
    deck=lambda _options: PACK,
    new_table=table.Table.empty,
    start=decide.start,
    decide=decide.decide,
    evolve=table.evolve,
    view=view.view,
    legal_moves=view.legal_moves,
    scores=table.Table.scores,
    bots=BOTS,
    notation=NOTATION,
)
