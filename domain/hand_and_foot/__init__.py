"""Hand and Foot."""

from cardledger.domain.game import Game
from cardledger.domain.hand_and_foot import (
    cards,
    decide,
    events,
    legal,
    moves,
    options,
    rounds,
    table,
    view,
)
from cardledger.domain.hand_and_foot.bots import BOTS
from cardledger.domain.hand_and_foot.narration import NOTATION

HAND_AND_FOOT = Game(
    name="hand_and_foot",
    title="Hand and Foot",
    rules_version=1,
    players=range(2, 7),
    options=options.OPTIONS,
    moves=moves.Move,
    events=events.Event,
    table_view=view.TableView,
    refusals=moves.REFUSALS,
    sides=options.sides,
    check_options=options.check_options,
    deck=cards.deck,
    rounds=lambda chosen: len(chosen["minimums"]),
    new_table=table.Table.empty,
    start=rounds.deal_next_round,
    decide=decide.decide,
    evolve=table.evolve,
    can_take_back=decide.can_take_back,
    view=view.view,
    legal_moves=legal.legal_moves,
    scores=table.Table.scores,
    bots=BOTS,
    notation=NOTATION,
)
