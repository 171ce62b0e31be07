"""Makes this version's fixtures: `python -m tests.compatibility.make_fixtures [--release]`."""

import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from random import Random
from unittest.mock import patch

import click
import yaml
from redis import Redis

from cardledger.domain.games import GAMES
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.service.application import creating
from cardledger.service.history.engines import sqlite_url
from cardledger.service.store.inspection import note_tag_count
from cardledger.settings import Settings
from cardledger.wiring.archiving import archiver
from tests.compatibility import releases, scenes
from tests.compatibility.dump import dump
from tests.compatibility.python_names import names_offered
from tests.support.playing import bearer, ok
from tests.support.processes import RedisServer
from tests.support.sites import command


@click.command()
@click.option("--release", is_flag=True, help="Freeze them, so that they are never made again.")
def main(release):
    """Replace the fixtures of the installed version, unless it has been released."""
    folder = releases.FOLDER / version("cardledger")
    if (folder / releases.CHECKSUMS).exists() or (folder.exists() and _is_tagged(folder.name)):
        raise click.ClickException(
            f"{folder.name} is released, and its fixtures are final. Raise the version first."
        )
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as redis:
        made = Path(scratch, "fixtures")
        make(made, redis.url, Path(scratch, "archive.sqlite3"))
        if release:
            (made / releases.CHECKSUMS).write_text(releases.checksums(made))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(made, folder)
    click.echo(f"Made {folder}")


def _is_tagged(number):
    tags = subprocess.run(
        ["git", "tag", "--list", number, f"v{number}"], cwd=releases.FOLDER, capture_output=True
    )
    return bool(tags.stdout.strip())


def make(folder, redis_url, database_path):
    settings = Settings(
        redis_url=redis_url,
        database_url=sqlite_url(database_path),
        archive_after_seconds=0,
        api_keys=(releases.API_KEY,),
        rate_limit=False,
    )
    stage = scenes.Stage(settings)
    client = stage.client
    note_tag_count(stage.services.store.backend, settings.tags)
    # The same deals each time, so that the frozen records reach all that the last ones did.
    seeds = Random(1)
    with patch.object(creating, "new_seed", lambda: seeds.randbytes(SEED_BYTES).hex()):
        games = _record_games(stage, folder) | _stored_games(stage)

    for game in games.values():
        game["reads"] = list(_reads(client, game))
        del game["view"]
    listing = ok(client.get("/v1/games", params={"player_id": scenes.ZOE["player_id"]}))
    releases.write(folder / "games.json.gz", {"games": games, "zoes_games": listing})
    releases.write(folder / "openapi.json.gz", yaml.safe_load(client.get("/openapi.yaml").text))
    releases.write(folder / "keys.json.gz", ok(client.get("/v1/keys")))
    releases.write(folder / "python.json.gz", names_offered())
    with Redis.from_url(redis_url) as redis:
        releases.write(folder / "redis.json.gz", dump(redis))
        _archive(settings, folder)
        with closing(sqlite3.connect(database_path)) as database:
            stores = {"redis": dump(redis), "sql": list(database.iterdump())}
    stats = ok(client.get("/v1/stats", params={"player_id": scenes.ZOE["player_id"]}))
    releases.write(folder / "archive.json.gz", stores | {"zoes_stats": stats})


def _record_games(stage, folder):
    """Saves their records, and gives the games that are to stay in Redis."""
    kept = {f"{name}-finished": scenes.finished(stage, name) for name in GAMES}
    recorded = (scenes.eventful, scenes.house_rules, scenes.last_one_in, scenes.comings_and_goings)
    others = {f"{name}-{it.__name__}": it(stage, name) for name in GAMES for it in recorded}
    others["hand_and_foot-dead_end"] = scenes.dead_end(stage)
    for title, rules in scenes.OTHER_RULES.items():
        others[title] = scenes.among_bots(stage, title.partition("-")[0], *rules)
    for title, game in (kept | others).items():
        record = ok(stage.client.get(f"/v1/games/{game['id']}/record"))
        releases.write(folder / "records" / f"{title}.json.gz", record)
    # They would double the size of the dump.
    for game in others.values():
        stage.client.delete(f"/v1/games/{game['id']}").raise_for_status()
    return kept


def _stored_games(stage):
    stage.services.commands.webhooks = True
    games = {"hand_and_foot-awaiting_answer": scenes.awaiting_answer(stage)}
    for scene in (scenes.waiting, scenes.mid_turn, scenes.bots_turn):
        games |= {f"{name}-{scene.__name__}": scene(stage, name) for name in GAMES}
    for scene in (scenes.hosted, scenes.filling, scenes.offered_again):
        games[f"go_fish-{scene.__name__}"] = scene(stage)
    return games


def _archive(settings, folder):
    """The finished games leave Redis, and both stores are backed up."""
    with closing(archiver(settings)) as archiving:
        archiving.catch_up()
    flags = ["--redis-url", settings.redis_url, "--database-url", settings.database_url]
    made = command("backup", folder / "backup.gz", *flags)
    assert made.exit_code == 0, made.output
    (folder / "backup.gz").chmod(0o644)


def _reads(client, game):
    """What each caller was shown: its view, and the end of the log."""
    url = f"/v1/games/{game['id']}"
    newest = ok(client.get(url))["version"]
    for credential in filter(
        None, [releases.API_KEY, game["spectator_token"], *game["seat_tokens"]]
    ):
        headers = bearer(credential)
        yield {
            "headers": headers,
            "view": ok(client.get(url, headers=headers)),
            "entries": ok(
                client.get(f"{url}/events", params={"after": max(0, newest - 20)}, headers=headers)
            )["entries"],
        }


if __name__ == "__main__":
    main()
