"""`cardledger serve`"""

import os
import secrets
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cardledger.service.api.addresses import is_loopback
from cardledger.serving import address, private_redis, startup
from cardledger.serving.metrics_folder import MetricsFolder
from cardledger.serving.redis_checks import check_redis
from cardledger.serving.roles import role
from cardledger.serving.supervisor import Child, Supervisor
from cardledger.settings import BadSetting, Settings, variable, with_flags

_FIRST_GAME = '{"game": "go_fish", "seats": [{"kind": "human", "name": "Ada"}, {"kind": "bot"}]}'
_IN_MEMORY = """\
No redis-server or valkey-server is on PATH, so games are kept in memory and will be LOST when this
server stops. To keep them, install Redis (`apt install redis-server`, `brew install redis` or
`conda install -c conda-forge redis-server`), or pass --redis-url.
"""


@click.command("serve")
@click.option("--host", metavar="HOST", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", metavar="PORT", help="0 picks a free one.  [default: 8000]")
@click.option("--data-dir", metavar="DIR", help="Where a private Redis and SQLite keep the games.")
@click.option("--redis-url", metavar="URL", help="Use this Redis, and start none.")
@click.option("--queue-url", metavar="URL", help="A Redis for RQ alone. A cluster needs one.")
@click.option("--web-workers", metavar="N", help="Web processes.  [default: 1]")
@click.option("--bot-workers", metavar="N", help="0 leaves all jobs to `worker`.  [default: 1]")
@click.option("--lan", is_flag=True, help="Listen on the network, and let guests in.")
@startup.new_database_option
def command(*, lan: bool, new_database: bool = False, **flags: str | None) -> None:
    """Run Redis, the web server and the workers.

    Each flag is also a variable, such as CARDLEDGER_REDIS_URL.
    """
    environment = with_flags(os.environ, lan=lan or None, **flags)
    settings = startup.checked_settings(environment)
    if settings.lan:
        environment = _for_a_kitchen_table(environment, settings)
        settings = Settings.read(environment)
    if not settings.api_keys and not is_loopback(settings.host):
        raise BadSetting(
            f"To listen on {settings.host}, set {variable('api_keys')} or use --lan: "
            "without a key, anyone who connects is the operator."
        )
    if settings.min_replicas and not settings.redis_url:
        raise BadSetting(f"{variable('min_replicas')} needs a --redis-url that has replicas.")

    with (
        address.reserved(settings.host, settings.port) as (host, port),
        MetricsFolder() as metrics,
        _database(settings) as database_url,
        Supervisor() as supervisor,
    ):
        redis_url, kept = _storage(supervisor, settings)
        environment = with_flags(environment, redis_url=redis_url, database_url=database_url)
        check_redis(supervisor, Settings.read(environment), durability=bool(settings.redis_url))
        if new_database:
            startup.adopt_database(Settings.read(environment))
        web_environment = {**environment, "PROMETHEUS_MULTIPROC_DIR": str(metrics.path)}
        web = Child("web", role("web", host, str(port)), web_environment, explain=metrics.explain)
        supervisor.start(web)
        supervisor.watch(lambda: metrics.check(web))
        startup.start_workers(supervisor, environment)

        host = address.local_host(host)
        supervisor.run(until=lambda: address.is_serving(host, port))
        click.echo(_welcome(settings, host, port, kept))
        supervisor.run()


def _storage(supervisor: Supervisor, settings: Settings) -> tuple[str, str]:
    """Redis's URL, and a sentence on where games are kept."""
    if settings.redis_url:
        return settings.redis_url, ""
    if program := private_redis.redis_program():
        url = private_redis.start_durable(supervisor, program, settings.data_dir)
        return url, f"Games are kept in {settings.data_dir}.\n"
    return private_redis.start_in_memory(supervisor), _IN_MEMORY


@contextmanager
def _database(settings: Settings) -> Iterator[str | None]:
    if settings.database_url or settings.redis_url or private_redis.redis_program():
        yield settings.database_in_use
        return
    # The games are kept in memory, and their history lasts as long.
    with TemporaryDirectory(prefix="cardledger-history-") as folder:
        yield replace(settings, data_dir=Path(folder)).database_in_use


def _for_a_kitchen_table(environment: dict[str, str], settings: Settings) -> dict[str, str]:
    host = environment.get(variable("host")) or address.EVERYWHERE
    api_keys = ",".join([*settings.api_keys, _kept_key(settings.data_dir)])
    return with_flags(environment, host=host, guests=True, api_keys=api_keys)


def _kept_key(data_dir: Path) -> str:
    private_redis.make_data_dir(data_dir)
    path = _key_file(data_dir)
    try:
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(24) + "\n")
        return path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"The API key can't be kept in {path}: {error.strerror}.") from None


def _key_file(data_dir: Path) -> Path:
    return data_dir / "api-key"


def _welcome(settings: Settings, host: str, port: int, kept: str) -> str:
    url = address.url_of(host, port)
    lines = [f"cardledger is serving at {url}"]
    credential = ' -H "Authorization: Bearer $API_KEY"' if settings.api_keys else ""
    if settings.lan:
        others = address.network_addresses() if settings.host == address.EVERYWHERE else []
        lines += [f"Others on your network can play at {address.url_of(a, port)}" for a in others]
        key_file = shlex.quote(str(_key_file(settings.data_dir)))
        lines.append(f"The operator's API key is in {key_file}")
        credential = credential.replace("$API_KEY", f"$(cat {key_file})")
    return "\n".join(
        [
            *lines,
            kept,
            "Open that address to play, or create a game against a bot:\n",
            f"  curl -s {url}/v1/games{credential} -H 'Content-Type: application/json' \\",
            f"    -d '{_FIRST_GAME}'\n",
            "Ctrl-C stops it.",
        ]
    )
