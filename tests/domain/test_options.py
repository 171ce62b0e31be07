import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from cardledger.domain.games import GAMES
from cardledger.domain.match.setup import Setup
from cardledger.domain.refusal import InvalidRequest
from tests.support.tables import HUMAN

PLAYERS = range(2, 7)
RULES_PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
DECLARED = [(game.name, option) for game in GAMES.values() for option in game.options]
BONUSES = ("natural", "unnatural", "wild", "going_out", "red_three")
RANGES = {
    ("go_fish", "hand_size"): (1, 8),
    ("hand_and_foot", "packs"): (2, 8),
    ("hand_and_foot", "hand_size"): (5, 15),
    ("hand_and_foot", "foot_size"): (5, 15),
    ("hand_and_foot", "train_limit"): (0, 20),
    **{("hand_and_foot", f"{kind}_books"): (0, 5) for kind in BONUSES[:3]},
    **{("hand_and_foot", f"{kind}_bonus"): (0, 5000) for kind in BONUSES},
}


def options_of(game, players=2, preset="family", **options):
    return Setup.of(game, [HUMAN] * players, preset=preset, options=options).options


def refused(game, players=2, **options):
    """The option that a refused setup names, in its path and in its sentence."""
    with pytest.raises(InvalidRequest) as caught:
        options_of(game, players, **options)
    refusal = caught.value
    assert (refusal.code, refusal.path[0]) == ("invalid_request", "options")
    assert refusal.path[1] in refusal.detail
    return refusal.path[1]


@pytest.mark.parametrize("players", PLAYERS)
def test_the_presets_of_go_fish(players):
    both = {"hand_size": 5, "book_size": 4, "next_turn": "next"}
    assert options_of("go_fish", players) == both | {"lucky_draw": False, "refill": "at_once"}
    assert options_of("go_fish", players, "traditional") == both | {
        "hand_size": 7 if players == 2 else 5,
        "lucky_draw": True,
        "refill": "on_turn",
    }


@pytest.mark.parametrize("players", PLAYERS)
def test_the_presets_of_hand_and_foot(players):
    in_teams = players in (4, 6)
    defaults = {
        "packs": (max(5, players + 1), players + 1),
        "hand_size": (11, 13),
        "foot_size": (11, 13),
        "minimums": ([50, 90, 120, 150],) * 2,
        "teams": (False, in_teams),
        "wild_limit": ("minority", "half"),
        "closed_books": (False, True),
        "train_pickup": ("any_card", "top_card"),
        "train_limit": (7, 7),
        "natural_books": (1, 2 if in_teams else 1),
        "unnatural_books": (1, 2 if in_teams else 1),
        "wild_books": (0, 1 if in_teams else 0),
        "final_discard": ("optional", "optional"),
        "natural_bonus": (500, 500),
        "unnatural_bonus": (300, 300),
        "wild_bonus": (1500, 1500),
        "going_out_bonus": (0, 100),
        "red_three_bonus": (0, 100),
    }
    family = options_of("hand_and_foot", players)
    traditional = options_of("hand_and_foot", players, "traditional")
    del family["card_points"]  # The scoring tests cover each card.
    assert {name: (family[name], traditional[name]) for name in family} == defaults


def test_card_points_are_merged_over_the_presets():
    points = options_of("hand_and_foot", preset="traditional", card_points={"K": 0})["card_points"]
    assert (points["K"], points["8"], len(points)) == (0, 10, 15)


@pytest.mark.parametrize(("game", "name"), RANGES)
def test_a_number_may_be_anywhere_in_its_range_and_nowhere_else(game, name):
    least, most = RANGES[game, name]
    context = {"closed_books": True} if name == "wild_books" else {}
    for value in (least, most):
        assert options_of(game, **context, **{name: value})[name] == value
    for value in (least - 1, most + 1, float(most), str(most), True, None):
        assert refused(game, **context, **{name: value}) == name


@pytest.mark.parametrize(
    ("game", "name", "values"),
    [
        ("go_fish", "lucky_draw", [1, "true", None]),
        ("go_fish", "book_size", [3, 4.0, "4", [4]]),
        ("go_fish", "refill", ["never", 0, {}]),
        ("go_fish", "packs", [2]),
        ("hand_and_foot", "minimums", [[], [0] * 9, [-1], [301], [True], 50, {}]),
        ("hand_and_foot", "card_points", [{"3": 5}, {"K": -1}, {"K": 1001}, {"K": "5"}, []]),
    ],
)
def test_a_bad_value_or_unknown_option_is_refused_by_name(game, name, values):
    assert {refused(game, **{name: value}) for value in values} == {name}


@pytest.mark.parametrize("players", [2, 3, 5])
def test_teams_need_four_or_six_players(players):
    assert refused("hand_and_foot", players, teams=True) == "teams"


def test_two_wild_books_need_closed_books():
    assert refused("hand_and_foot", wild_books=2) == "wild_books"


def test_thirty_cards_must_be_left_after_the_deal():
    assert options_of("hand_and_foot", 3, packs=2, hand_size=13, foot_size=13)["packs"] == 2
    assert refused("hand_and_foot", 3, packs=2, hand_size=13, foot_size=14) == "packs"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [0, 1, 7])
def test_a_game_takes_two_to_six_players(game, players):
    with pytest.raises(InvalidRequest, match="2 to 6 players") as caught:
        options_of(game, players)
    assert caught.value.path == ("seats",)


def test_each_options_schema_allows_what_the_option_allows():
    probes = [None, True, -1, 0, 2, 4, 9, 21, 5001, "next", "half", "required", "top_card"]
    probes += [[], [50], [301], [0] * 9, {}, {"K": 5}, {"K": -1}, {"3": 5}]
    for _, option in DECLARED:
        schema = Draft202012Validator(option.values.schema())
        assert list(map(schema.is_valid, probes)) == list(map(option.values.allows, probes))


def test_every_option_has_a_row_in_its_games_part_of_the_rules_page():
    parts = re.split(r"^## (.*)$", RULES_PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    for game, option in DECLARED:
        assert f"\n| `{option.name}` |" in sections[GAMES[game].title], option.name
