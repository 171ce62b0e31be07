"""Crazy Eights: follow the suit or rank of the top card, and be the first with no cards."""

from cardledger.kit import PACK, Game, Notation, options_in
from crazy_eights import bots, rules, shapes, table, words

CRAZY_EIGHTS = Game(
    name="crazy_eights",
    title="Crazy Eights",
    rules_version=1,
    players=range(2, 6),
    options=options_in(shapes.Options),
    moves=shapes.Move,
    events=shapes.Event,
    table_view=shapes.TableView,
    refusals=rules.REFUSALS,
    deck=lambda _options: PACK,
    new_table=table.Table.empty,
    start=rules.start,
    decide=rules.decide,
    evolve=table.evolve,
    view=table.view,
    legal_moves=rules.legal_moves,
    scores=rules.scores,
    bots={"easy": bots.easy, "normal": bots.normal, "hard": bots.hard},
    notation=Notation(tell=words.tell),
)
