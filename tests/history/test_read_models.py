"""Statistics, ratings, leaderboards and rebuilding them, on each engine."""

from dataclasses import replace
from random import Random

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import delete, select, update

from cardledger.service.history.games import with_ids
from cardledger.service.history.read_models import changes, queries, rebuilding
from cardledger.service.history.read_models.against_bots import bot_stats
from cardledger.service.history.read_models.ratings import rating_counts, ratings
from cardledger.service.history.read_models.rebuilding import RebuildFailed, rebuild
from cardledger.service.history.read_models.skill import Skill, after_game
from cardledger.service.history.read_models.statistics import player_stats
from cardledger.service.history.tables import game_logs, game_players, games
from cardledger.service.history.writing import Extras, add_game, amend_game, remove_game
from cardledger.service.store.stored import Occupant
from tests.support.results import result

TEAMS = {"game": "hand_and_foot", "options": {"teams": True}}
PEOPLE = ["ada", "bob", "cy", "di", "e\0d", "flo"]


class Archive:
    def __init__(self, database):
        self.database, self.models = database, database.read_models

    def add(self, *results):
        return self.database.write(lambda c: [add_game(c, self.models, it) for it in results])

    def delete(self, game):
        self.database.write(lambda c: remove_game(c, self.models, game.id))

    def erase(self, player_id):
        def erase(connection):
            theirs = select(game_players.c.game_id).where(game_players.c.player_id == player_id)
            for game in with_ids(connection, connection.scalars(theirs).all()):
                info = game.info
                seat = [them.player_id for them in info.occupants].index(player_id)
                after = replace(game, info=info.with_occupant(seat, Occupant()))
                amend_game(connection, self.models, game, after, Extras())

        self.database.write(erase)

    def stats(self, player_id):
        return self.database.read(lambda c: queries.stats_of(c, player_id))

    def board(self, game="go_fish", pool="default", limit=1000):
        """Every page, as (rank, id, rating, games)."""
        lines, cursor = [], None
        with self.database.transaction(writes=False) as connection:
            while True:
                page, cursor = queries.leaderboard(connection, game, pool, limit, cursor)
                lines += [(it["rank"], who, it["rating"], it["games"]) for who, it in page]
                if not cursor:
                    return lines

    def rows(self, *tables):
        return self.database.read(lambda c: [set(c.execute(select(it))) for it in tables])

    def run(self, *statements):
        self.database.write(lambda c: [c.execute(it) for it in statements])


@pytest.fixture
def archive(database):
    return Archive(database)


def mixed_games(rng, count):
    for _ in range(count):
        rated, teams = rng.random() < 0.6, rng.random() < 0.3
        who = rng.sample(PEOPLE + ["bot:easy", "bot:hard"] * (not rated), 4 if teams else 3)
        scores = (
            [rng.randint(-3, 3), rng.randint(-3, 3)] * 2 if teams else rng.choices(range(5), k=3)
        )
        yield result(
            *zip(who, scores, strict=True),
            **(TEAMS if teams else {}),
            resigned=[0] if rng.random() < 0.2 and who[0] in PEOPLE else [],
            reason=rng.choice(["completed"] * 5 + ["aborted", "stalemate"]),
            rated=rated,
            practice=not rated and scores[0] == 3,
            pool=rng.choice(["default", "cup"]),
        )


def test_statistics_count_what_was_played_out(archive):
    archive.add(
        result(("ada", 9), ("bot:hard", 4)),
        result(("ada", 2), ("bot:hard", 5), ("bot:hard", 3), ("bot:easy", 3)),
        result(("ada", 7), ("bob", 0), resigned=[0], reason="resigned"),
        result(("ada", 12), ("bot:easy", 0), reason="aborted"),
        result(("ada", 12), ("bob", 0), reason="abandoned", rated=True),
        result(("ada", -50), ("bot:easy", -90), ("bot:hard", -50), ("bob", -90), **TEAMS),
    )
    easy, hard = {"level": "easy", "played": 1}, {"level": "hard", "played": 2, "won": 1}
    go_fish = {"played": 3, "won": 1, "resigned": 1, "best_score": 9, "mean_score": 6.0}
    teams = {"played": 1, "won": 1, "resigned": 0, "best_score": -50, "mean_score": -50.0}
    assert archive.stats("ada") == {
        "games": [
            {"game": "go_fish", **go_fish, "against_bots": [{**easy, "won": 0}, hard]},
            {"game": "hand_and_foot", **teams, "against_bots": [{**easy, "won": 1}]},
        ],
        "ratings": [],
    }
    assert archive.stats("nobody") == {"games": [], "ratings": []}


def test_practice_does_not_become_the_best_score_when_a_better_game_is_deleted(archive):
    best = result(("ada", 13), ("bob", 0))
    archive.add(
        best, result(("ada", 12), ("bob", 1), practice=True), result(("ada", 7), ("bob", 6))
    )
    archive.delete(best)
    [totals] = archive.stats("ada")["games"]
    assert (totals["played"], totals["best_score"]) == (1, 7)


def test_ratings_are_openskills_and_each_pool_has_its_own(archive):
    archive.add(
        result(("ada", 9), ("bob", 4), rated=True),
        result(("bob", 9), ("ada", 4), rated=True, pool="cup"),
        result(("cy", 2), ("ada", 5), ("bob", 6), rated=True),
    )
    model = PlackettLuce()
    ada, bob = model.rate([[model.rating()], [model.rating()]])
    rated = model.rate([bob, ada, [model.rating()]])
    expected = {
        who: round(1000 + 40 * it.ordinal())
        for who, [it] in zip(["bob", "ada", "cy"], rated, strict=True)
    }
    assert {who: rating for _, who, rating, _ in archive.board()} == expected
    assert archive.board(pool="cup") == [(1, "bob", 1138, 1), (2, "ada", 927, 1)]
    assert archive.stats("ada")["ratings"][0] == {
        "game": "go_fish",
        "pool": "cup",
        "rating": 927,
        "deviation": 322.6,
        "games": 1,
        "rank": 2,
    }


def test_partners_are_rated_together(archive):
    archive.add(result(("ada", 5), ("bob", 90), ("cy", 5), ("di", 90), rated=True, **TEAMS))
    places = [line[:2] for line in archive.board("hand_and_foot")]
    assert places == [(1, "bob"), (1, "di"), (3, "ada"), (3, "cy")]


def test_a_seat_that_resigned_is_last_whatever_its_bot_then_scored():
    alone, pairs, new = [[0], [1], [2]], [[0, 2], [1, 3]], [Skill()] * 4
    assert after_game(new[:3], alone, [9, 3, 1], [0]) == after_game(new[:3], alone, [0, 3, 1], [])
    won, lost, *_ = after_game(new, pairs, [9, 1, 9, 1], [])
    assert won.mu > Skill().mu > lost.mu
    assert after_game(new, pairs, [9, 1, 9, 1], [0]) == [lost, lost, won, lost]
    assert after_game(new, pairs, [9, 1, 9, 1], [0, 2]) == [lost, won, lost, won]


@pytest.mark.parametrize("sides", [[[0], [1], [2], [3]], [[0, 4], [1, 5], [2, 6], [3, 7]]])
def test_a_better_place_gives_a_better_rating_and_a_tie_the_same(sides):
    seats = sum(map(len, sides))
    skills = after_game([Skill()] * seats, sides, [3, 8, 0, 3] * (seats // 4), [])
    assert skills[1].rating > skills[0].rating == skills[3].rating > skills[2].rating


def test_pages_of_any_size_give_every_player_once_with_their_rank(archive):
    rng = Random(1)
    pairs = [rng.sample(range(40), 2) for _ in range(30)]
    archive.add(*(result((f"p{a}", 9), (f"p{b}", 4), rated=True) for a, b in pairs))
    archive.erase(f"p{pairs[0][0]}")
    whole = archive.board()
    assert len(whole) == len({it for pair in pairs for it in pair}) - 1
    assert len({rating for _, _, rating, _ in whole}) < len(whole) - 5
    for rank, who, rating, _ in whole:
        assert rank == 1 + sum(other[2] > rating for other in whole)
        assert archive.stats(who)["ratings"][0]["rank"] == rank
    assert sorted(whole, key=lambda line: line[0]) == whole
    assert all(archive.board(limit=limit) == whole for limit in (1, 3, len(whole)))


def test_a_rebuild_gives_the_very_same_rows(archive, monkeypatch):
    monkeypatch.setattr(rebuilding, "GAMES_A_STEP", 7)
    # A gap among the positions, which break ties.
    archive.delete(*archive.add(result(("gone", 1), (None, 2))))
    archive.add(*mixed_games(Random(2), 60))
    tables = player_stats, bot_stats, ratings, rating_counts
    before, steps = archive.rows(*tables), []
    assert all(before)
    archive.run(delete(player_stats), update(ratings).values(mu=0), update(bot_stats).values(won=9))
    assert rebuild(archive.database, steps.append) == (60, [])
    assert (archive.rows(*tables), sum(steps)) == (before, 60)


def test_after_deletes_and_erasures_only_ratings_are_changed_by_a_rebuild(archive):
    def counted():
        of_ratings = select(ratings.c.player_id, ratings.c.game, ratings.c.pool, ratings.c.games)
        return archive.rows(player_stats, bot_stats, of_ratings.subquery())

    rng = Random(3)
    stored = archive.add(*mixed_games(rng, 60))
    bobs = archive.stats("bob")["ratings"]
    archive.erase("ada")
    assert archive.stats("ada") == {"games": [], "ratings": []}
    assert [it["rating"] for it in archive.stats("bob")["ratings"]] == [it["rating"] for it in bobs]
    for game in rng.sample(stored, 45):
        archive.delete(game)
    before = counted()
    rebuild(archive.database)
    assert counted() == before


def test_no_name_outlasts_its_players_last_game(archive):
    damaged, last = archive.add(*(result(("ada", 9), ("bob", 4), rated=True) for _ in range(2)))
    archive.run(update(games).where(games.c.id == damaged.id).values(info=b"junk"))
    archive.delete(damaged)
    archive.delete(last)
    assert archive.rows(player_stats, ratings) == [set(), set()]


@pytest.mark.parametrize("at_step", [1, 3, 5])
def test_a_rebuild_follows_what_happens_meanwhile(archive, monkeypatch, at_step):
    monkeypatch.setattr(rebuilding, "GAMES_A_STEP", 7)
    stored, steps, live = archive.add(*mixed_games(Random(4), 30)), [], []

    def meanwhile(done):
        steps.append(done)
        if len(steps) == at_step:
            assert archive.stats("ada")["games"]
            archive.erase("ada")
            archive.erase("bob")
            archive.add(result(("bob", 9), ("cy", 4), rated=True))
            for game in (stored[2], stored[20], stored[29]):
                archive.delete(game)
            archive.add(result(("di", 1), ("bot:easy", 4)))
            live.extend(archive.rows(player_stats, bot_stats))

    assert rebuild(archive.database, meanwhile) == (29, [])
    assert archive.rows(player_stats, bot_stats) == live
    assert archive.stats("ada") == {"games": [], "ratings": []}
    assert [it["games"] for it in archive.stats("bob")["ratings"]] == [1]


def test_a_rebuild_that_is_stopped_or_falls_behind_changes_nothing(archive, monkeypatch):
    stored = archive.add(*mixed_games(Random(6), 8))
    archive.run(update(ratings).values(mu=0))

    def fail_after_writing(draft, live, publish=rebuilding._Draft.publish):
        publish(draft, live)
        raise KeyboardInterrupt

    monkeypatch.setattr(rebuilding._Draft, "publish", fail_after_writing)
    with pytest.raises(KeyboardInterrupt):
        rebuild(archive.database)
    monkeypatch.setattr(changes, "CHANGES_KEPT", 1)
    with pytest.raises(RebuildFailed, match="Run it again"):
        rebuild(archive.database, lambda _done: [archive.delete(it) for it in stored[:2]])
    assert {row.mu for row in archive.rows(ratings)[0]} == {0}


def test_a_rebuild_names_damaged_games_and_goes_on(archive):
    first, second, _ = archive.add(*(result(("ada", 9), ("bob", 4)) for _ in range(3)))
    archive.run(
        update(games).where(games.c.id == first.id).values(summary=b"{"),
        update(game_logs).where(game_logs.c.position == second.position).values(entries=b"\1x"),
    )
    count, damaged = rebuild(archive.database)
    assert (count, [line.partition(":")[0] for line in damaged]) == (1, [first.id, second.id])
    assert archive.stats("ada")["games"][0]["played"] == 1


def test_a_full_scratch_disk_is_not_blamed_on_the_database(archive, monkeypatch):
    def add_on_a_full_disk(scratch, models, game):
        scratch.exec_driver_sql("PRAGMA max_page_count = 1")
        return add_game(scratch, models, replace(game, packed_log=bytes(100_000)))

    archive.add(result(("ada", 9), ("bob", 4)))
    monkeypatch.setattr(rebuilding, "add_game", add_on_a_full_disk)
    with pytest.raises(RebuildFailed, match="TMPDIR, failed: database or disk is full"):
        rebuild(archive.database)
