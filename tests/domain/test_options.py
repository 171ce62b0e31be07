import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from cardledger.domain.games import GAMES
from cardledger.domain.match.setup import Setup
from cardledger.domain.refusal import InvalidRequest
from tests.support.tables import HUMAN, dealt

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
    ("hand_and_foot", "most_wilds"): (0, 10),
    ("hand_and_foot", "target_score"): (0, 100_000),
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
    both |= {"must_hold": True, "starter": "seat_0"}
    assert options_of("go_fish", players) == both | {"lucky_draw": False, "refill": "at_once"}
    assert options_of("go_fish", players, "traditional") == both | {
        "hand_size": 7 if players == 2 else 5,
        "lucky_draw": True,
        "refill": "on_turn",
    }


@pytest.mark.parametrize("players", range(2, 9))
def test_the_presets_of_hand_and_foot(players):
    in_teams, packs = players in (4, 6, 8), min(players + 1, 8)
    defaults = {
        "packs": (max(5, packs), packs),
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
        "starter": ("seat_0",) * 2,
        "wilds_on_books": ("any",) * 2,
        "pickup_needs": ("pair",) * 2,
        "book_bonuses": ({}, {}),
        "minimum_scores": ([], []),
        **dict.fromkeys(("up_card", "keep_card", "claim_wilds", "ask_partner"), (False, False)),
        **dict.fromkeys(("most_wilds", "target_score", "team_size"), (0, 0)),
    }
    family = options_of("hand_and_foot", players)
    traditional = options_of("hand_and_foot", players, "traditional")
    del family["card_points"]  # The scoring tests cover each card.
    assert {name: (family[name], traditional[name]) for name in family} == defaults
    assert options_of("hand_and_foot", players, "classic") == traditional | {
        **dict.fromkeys(("up_card", "keep_card", "claim_wilds"), True),
        "starter": "drawn",
        "ask_partner": in_teams,
    }


def test_a_preset_belongs_to_its_game():
    with pytest.raises(InvalidRequest, match="must be family or traditional") as caught:
        options_of("go_fish", preset="classic")
    assert caught.value.path == ("preset",)


def test_a_presets_rule_gives_way_when_what_it_needs_is_turned_off():
    options = options_of("hand_and_foot", 4, "classic", teams=False, train_pickup="any_card")
    assert (options["ask_partner"], options["claim_wilds"]) == (False, False)


@pytest.mark.parametrize(
    ("players", "options", "path"),
    [
        (2, {"card_points": {"K": 5, "RED_3": -1}}, ("card_points", "RED_3")),
        (2, {"card_points": {"3": 5}}, ("card_points", "3")),
        (2, {"book_bonuses": {"2": 500}}, ("book_bonuses", "2")),
        (2, {"minimums": [50, 301]}, ("minimums", 1)),
        (2, {"minimums": []}, ("minimums",)),
        (2, {"minimum_scores": [2000, 2000]}, ("minimum_scores", 1)),
        (2, {"minimums": [50, 90], "minimum_scores": [1000, 2000]}, ("minimum_scores", 1)),
        (4, {"ask_partner": True}, ("ask_partner",)),
        (4, {"team_size": 2}, ("team_size",)),
        (4, {"teams": True, "team_size": 4}, ("team_size",)),
        (8, {"teams": True, "team_size": 3}, ("team_size",)),
        (2, {"claim_wilds": True}, ("claim_wilds",)),
        (
            2,
            {"claim_wilds": True, "train_pickup": "top_card", "pickup_needs": "never"},
            ("claim_wilds",),
        ),
    ],
)
def test_a_refusal_points_at_the_very_key(players, options, path):
    with pytest.raises(InvalidRequest, match=".".join(map(str, path))) as caught:
        options_of("hand_and_foot", players, **options)
    assert caught.value.path == ("options", *path)


@pytest.mark.parametrize(
    ("players", "team_size", "sides"),
    [
        (6, 0, [[0, 2, 4], [1, 3, 5]]),
        (6, 2, [[0, 3], [1, 4], [2, 5]]),
        (8, 0, [[0, 2, 4, 6], [1, 3, 5, 7]]),
        (8, 2, [[0, 4], [1, 5], [2, 6], [3, 7]]),
    ],
)
def test_partners_sit_opposite(players, team_size, sides):
    table = dealt("hand_and_foot", players, teams=True, team_size=team_size)
    assert [side["seats"] for side in table["sides"]] == table.match.setup.sides == sides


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


@pytest.mark.parametrize("players", [2, 3, 5, 7])
def test_teams_need_four_six_or_eight_players(players):
    assert refused("hand_and_foot", players, teams=True) == "teams"


def test_two_wild_books_need_closed_books():
    assert refused("hand_and_foot", wild_books=2) == "wild_books"


def test_thirty_cards_must_be_left_after_the_deal():
    assert options_of("hand_and_foot", 3, packs=2, hand_size=13, foot_size=13)["packs"] == 2
    assert refused("hand_and_foot", 3, packs=2, hand_size=13, foot_size=14) == "packs"


@pytest.mark.parametrize(("game", "most"), [("go_fish", 6), ("hand_and_foot", 8)])
def test_a_game_takes_from_two_players_to_its_most(game, most):
    for players in (0, 1, most + 1):
        with pytest.raises(InvalidRequest, match=f"2 to {most} players") as caught:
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
