"""Hand and Foot."""

from dataclasses import replace

from cardledger.domain.game import FIRST_MATCH_RULES, Game
from cardledger.domain.hand_and_foot import (
    cards,
    decide,
    events,
    legal,
    moves,
    options,
    permission,
    rounds,
    table,
    view,
)
from cardledger.domain.hand_and_foot.bots import BOTS
from cardledger.domain.hand_and_foot.luck import LUCK
from cardledger.domain.hand_and_foot.narration import NOTATION
from cardledger.domain.options import PRESETS
from cardledger.domain.versions import without_options

_NEWEST = Game(
    name="hand_and_foot",
    title="Hand and Foot",
    rules_version=2,
    players=range(2, 9),
    options=options.OPTIONS,
    presets=options.PRESETS,
    moves=moves.Move,
    events=events.Event,
    table_view=view.TableView,
    refusals=moves.REFUSALS,
    sides=options.sides,
    check_options=options.check_options,
    deck=cards.deck,
    rounds=options.most_rounds,
    new_table=table.Table.empty,
    start=rounds.deal_next_round,
    decide=decide.decide,
    evolve=table.evolve,
    can_take_back=decide.can_take_back,
    timeout_move=permission.timeout_move,
    view=view.view,
    legal_moves=legal.legal_moves,
    scores=table.Table.scores,
    bots=BOTS,
    notation=NOTATION,
    luck=LUCK,
)
_VERSION_1 = replace(
    without_options(_NEWEST, options.AS_IN_VERSION_1),
    rules_version=1,
    match_rules=FIRST_MATCH_RULES,
    players=range(2, 7),
    presets=PRESETS,
    moves=moves.Draw | moves.TakeTrain | moves.LayMelds | moves.Discard,
)
HAND_AND_FOOT = replace(_NEWEST, earlier=[_VERSION_1])
