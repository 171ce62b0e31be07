"""Go Fish."""

from dataclasses import replace

from cardledger.domain.cards import PACK
from cardledger.domain.game import FIRST_MATCH_RULES, Game
from cardledger.domain.go_fish import decide, events, moves, table, view
from cardledger.domain.go_fish.bots import BOTS
from cardledger.domain.go_fish.luck import LUCK
from cardledger.domain.go_fish.narration import NOTATION
from cardledger.domain.go_fish.options import AS_IN_VERSION_1, OPTIONS
from cardledger.domain.versions import without_options

_NEWEST = Game(
    name="go_fish",
    title="Go Fish",
    rules_version=2,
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
    luck=LUCK,
)
_VERSION_1 = replace(
    without_options(_NEWEST, AS_IN_VERSION_1), rules_version=1, match_rules=FIRST_MATCH_RULES
)
GO_FISH = replace(_NEWEST, earlier=[_VERSION_1])
