"""`backup` and `restore`, with things happening in between."""

import gzip

import pytest

from cardledger.backups import redis_in, redis_out
from cardledger.service.history import migrations
from cardledger.service.history.database import Database
from cardledger.service.store.due import WEBHOOKS, due_key
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.followers import Report, follower
from cardledger.serving.redis_checks import check_redis
from cardledger.settings import BadSetting, Settings
from cardledger.wiring.archiving import archiver
from tests.support.clients import BOT, HUMAN, KINGS, OPEN, OPERATOR, QUEENS
from tests.support.sites import across_engines, command, person
from tests.support.tickets import search

RESIGN = {"type": "resign"}
# Before Redis's games are read, before the database is, and once both have been.
STEPS = {
    "scanned": (redis_out.RedisCopy, "game"),
    "between": (Database, "transaction"),
    "copied": (redis_out.RedisCopy, "again_if_changed"),
}


@pytest.fixture
def backup(old, tmp_path, monkeypatch):
    """Makes one, calling `meanwhile` just before a step."""

    def backup(step=None, meanwhile=None):
        with monkeypatch.context() as patch:
            if step:
                owner, name = STEPS[step]
                original, pending = getattr(owner, name), [meanwhile]

                def after_it(*arguments, **named):
                    # The command also asks the database its name, before it copies anything.
                    while pending and list(tmp_path.glob(".*.draft")):
                        pending.pop()()
                    return original(*arguments, **named)

                patch.setattr(owner, name, after_it)
            result = old.run("backup", tmp_path / "games.backup")
        assert result.exit_code == 0, result.output
        assert not (step and pending)
        return tmp_path / "games.backup"

    return backup


def restored(site, path):
    result = site.run("restore", path)
    assert result.exit_code == 0, result.output
    return site.serve()


def everything(api):
    games = api.get("/v1/games").ok()["games"]
    views = [api.get(f"/v1/games/{it['id']}").ok() for it in games]
    return views, api.get("/v1/leaderboard", game="go_fish").ok(), played(api)


def played(api):
    return [it["played"] for it in api.get("/v1/stats", player_id="ada").ok()["games"]]


def test_no_ticket_comes_back_to_get_a_second_seat(old, new, backup):
    old.api.go_fish()
    ada, waiting = search(old.api, "ada"), search(old.api, "cy", pool="other")
    api = restored(new, backup("scanned", lambda: search(old.api, "bob")))
    assert [api.get(it.path).status for it in (ada, waiting)] == [404, 404]
    assert search(api, "cy", pool="other").status == "searching"
    assert api.services.store.tickets.counts()["searching"] == 1


@across_engines
def test_games_in_every_state_come_back_and_play_on(old, new, backup):
    left = old.won_by("ada", "b\0b", rated=True, metadata={"n": 1})
    returned = old.won_by("ada", "cy")
    old.deployment.archive()
    rematch = returned.rematch(0)
    old.won_by("cy", "ada", rated=True)
    old.deployment.work()
    waiting, with_bot = old.api.go_fish(HUMAN, OPEN), old.api.go_fish(BOT, HUMAN)
    foot = old.api.hand_and_foot()
    foot.play(0, {"type": "draw"}, KINGS, QUEENS)
    undone = foot.move(0, {"type": "undo", "scope": "move"}, key="k").ok()

    path = backup()
    assert path.stat().st_mode & 0o077 == 0
    api = restored(new, path)
    assert everything(api) == everything(old.api)
    assert left.via(api).view(0) == left.view(0)
    assert left.via(api).record() == left.record()
    assert returned.via(api).rematch(1).id == rematch.id
    assert foot.via(api).move(0, {"type": "undo", "scope": "move"}, key="k").ok() == undone
    was_due, is_due = (it.services.store.turns.due_at(with_bot.id) for it in (old.api, api))
    assert is_due == was_due is not None
    waiting.via(api).join().ok()
    new.won_by("ada", "di")
    new.deployment.archive()
    assert played(api) == [4]


def test_a_replaced_invite_stays_replaced_in_both_stores(old, new, backup):
    waiting, left = games = [old.api.go_fish(HUMAN, OPEN) for _ in range(2)]
    codes = [game.post(OPERATOR, "/invite", {}).ok()["invite_code"] for game in games]
    left.abort()
    old.deployment.archive()
    api = restored(new, backup())
    for game, code in zip(games, codes, strict=True):
        assert api.get(f"/v1/invites/{game.invite_code}").status == 404
        assert api.get(f"/v1/invites/{code}").ok()["id"] == game.id
    assert waiting.via(api).join(invite_code=codes[0]).ok()["seat"] == 1


def test_a_seat_that_was_left_stays_left_and_nobody_comes_back_connected(old, new, backup):
    game = old.api.go_fish(HUMAN, OPEN)
    game.leave(0, 0).ok()
    old.api.services.store.followers.report({game.id[:2]: Report([follower(game.id, 0)])})
    game = game.via(restored(new, backup()))
    assert not game.client.services.store.followers.has(game.id, 0)
    left = game.credential(0)
    assert (game.join().ok()["view"]["you"], game.get(left).status) == (0, 401)


def test_player_tokens_come_back_and_revoked_ones_do_not(old, new, backup):
    old.won_by("ada", "bob"), old.api.go_fish(person("ada"), OPEN)
    revoked, ada = old.api.player_token("ada"), old.api.player_token("ada", revoke=True)
    api = restored(new, backup())
    assert api.get("/v1/me/games", by=revoked).status == 401
    games = api.get("/v1/me/games", by=ada).ok()["games"]
    assert len(games) == 2
    assert games == old.api.get("/v1/me/games", by=ada).ok()["games"]


@pytest.mark.parametrize("step", STEPS)
def test_no_game_is_lost_or_counted_twice_whenever_it_leaves_redis(old, new, backup, step):
    old.deployment.work()
    finished = old.won_by("ada", "bob")
    playing, later = old.api.create("go_fish", person("ada"), HUMAN), []

    def meanwhile():
        playing.play(1, RESIGN)
        later.append(finished.rematch(0, 1))
        later[0].play(1, RESIGN)
        old.deployment.archive()

    api = restored(new, backup(step, meanwhile))
    new.deployment.archive()
    assert finished.via(api).record() == finished.record()
    if playing.via(api).view()["status"] == "playing":
        playing.via(api).play(0, RESIGN)
    rematch = finished.via(api).rematch(0, 1)
    assert rematch.id == later[0].id
    if rematch.view()["status"] == "playing":
        rematch.play(1, RESIGN)
    new.deployment.archive()
    assert played(api) == [3]


def test_an_ending_that_the_database_has_is_not_played_again(old, new, backup):
    playing = old.api.create("go_fish", person("ada"), HUMAN)

    def meanwhile():
        playing.play(1, RESIGN)
        old.deployment.work()

    api = restored(new, backup("between", meanwhile))
    assert playing.via(api).view() == playing.view()


@pytest.mark.parametrize("step", STEPS)
def test_what_was_revoked_before_the_backup_stays_so(old, new, backup, step):
    game = old.won_by("ada", "bob")
    old.deployment.work()
    token = game.new_token(0, revoke=True)
    api = restored(new, backup(step, old.deployment.archive))
    new.deployment.archive()
    assert (game.via(api).get(0).status, game.via(api).get(token).status) == (401, 200)


@pytest.mark.parametrize("step", STEPS)
def test_what_was_deleted_or_erased_before_the_backup_stays_so(old, new, backup, step):
    deleted, kept = old.won_by("ada", "bob"), old.won_by("cy", "bob", rated=True)
    old.deployment.archive()
    old.api.delete(deleted.path).ok()
    old.api.delete("/v1/players/bob").ok()
    old.api.go_fish()
    api = restored(new, backup(step, old.deployment.archive))
    new.deployment.archive()
    assert deleted.via(api).get(OPERATOR).status == 404
    assert kept.via(api).record()["names"] == ["Cy", None]
    assert everything(api) == everything(old.api)


def test_a_chain_of_rematches_is_never_copied_by_halves(old, new, backup, monkeypatch):
    first = old.won_by("ada", "bob")
    second, reads = first.rematch(0, 1), []

    def revoke_after_the_first(copy, game_id, read=redis_out.RedisCopy._read):
        if len(reads) == 1:
            first.new_token(0, revoke=True)
        reads.append(game_id)
        return read(copy, game_id)

    monkeypatch.setattr(redis_out.RedisCopy, "_read", revoke_after_the_first)
    api = restored(new, backup())
    assert [game.via(api).get(0).status for game in (first, second)] == [401, 401]


def test_only_the_webhooks_of_restored_moves_are_pending(old, new, backup):
    game = old.api.go_fish()
    key, version = due_key(WEBHOOKS, game.id), game.view()["version"]
    marks = [f"{game.id}:{it}:turn.started:0:1".encode() for it in (version, version + 1)]
    old.redis.zadd(key, {marks[0]: 7})
    restored(new, backup("between", lambda: old.redis.zadd(key, {marks[1]: 8})))
    assert new.redis.zrange(key, 0, -1, withscores=True) == [(marks[0], 7)]


@pytest.mark.parametrize("step", ["write_other_keys", "end"])
def test_a_restore_that_failed_can_be_run_again(old, new, backup, monkeypatch, step):
    def fail(_restore):
        raise StorageUnavailable("it is full")

    old.won_by("ada", "bob")
    old.deployment.archive()
    old.api.go_fish()
    path = backup()
    with monkeypatch.context() as patch:
        patch.setattr(redis_in.RedisRestore, step, fail)
        assert new.run("restore", path).exit_code == 2
    for name in ("backup", "export", "import"):
        refused = new.run(name, path.with_name("out"))
        assert (refused.exit_code, "has not finished" in refused.stderr) == (2, True)
    # As `serve`, `worker` and an embedded app do at their start.
    with pytest.raises(BadSetting, match="has not finished"):
        check_redis(None, Settings(redis_url=new.redis_url))
    assert everything(restored(new, path)) == everything(old.api)


@across_engines
def test_a_backup_of_older_tables_is_migrated(old, new, backup, monkeypatch):
    old.won_by("ada", "bob", rated=True)
    old.deployment.archive()
    path = backup()
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "NEWEST", "later")
        assert new.run("restore", path).exit_code == 0
    assert everything(new.serve()) == everything(old.api)


def test_a_restore_overwrites_nothing(old, new, backup):
    old.won_by("ada", "bob")
    old.deployment.work()
    path = backup()
    assert "Pass --database-url" in command("restore", path, *new.flags[:2]).stderr
    assert "database has games" in command("restore", path, *new.flags[:2], *old.flags[2:]).stderr
    assert new.redis.keys() == []
    assert "A server is using" in old.run("restore", path).stderr
    assert new.run("restore", path).exit_code == 0
    assert "games here already" in new.run("restore", path).stderr


def test_a_restore_is_refused_beside_a_worker(old, new, backup):
    archiver(Settings(redis_url=new.redis_url, database_url=new.flags[-1])).step()
    assert "A worker is using" in new.run("restore", backup()).stderr


def test_a_file_that_is_not_a_whole_backup_restores_nothing(old, new, backup, tmp_path):
    old.won_by("ada", "bob")
    whole = backup().read_bytes()
    text = gzip.decompress(whole)
    for content, reason in [
        (whole[:-9], "cut short"),
        (gzip.compress(text[: text.rindex(b"{")]), "cut short"),
        (whole[:-8] + bytes(4) + whole[-4:], "damaged"),
        (gzip.compress(text.replace(b'"format_version":1', b'"format_version":2')), "newer"),
        (b"REDIS0011", "not a file as `cardledger backup` wrote it"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        result = new.run("restore", tmp_path / "bad")
        assert (result.exit_code, reason in result.stderr) == (2, True), result.stderr
    assert new.redis.keys() == []


@pytest.mark.parametrize("name", ["backup", "export"])
def test_games_that_have_left_redis_are_never_silently_missed(old, new, tmp_path, name):
    old.won_by("ada", "bob")
    old.deployment.archive()
    new.database.read(id)
    path = tmp_path / "out.jsonl.gz"
    for database in ([], new.flags[2:]):
        result = command(name, path, *old.flags[:2], *database)
        assert (result.exit_code, "--database-url" in result.stderr) == (2, True)
    assert not path.exists()
