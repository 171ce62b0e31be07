"""`cardledger worker`"""

import os

import click

from cardledger.serving import private_redis, startup
from cardledger.serving.redis_checks import check_redis
from cardledger.serving.supervisor import Supervisor
from cardledger.settings import BadSetting, Settings, with_flags


@click.command("worker")
@click.option("--redis-url", metavar="URL", help="The Redis that holds the games.")
@click.option("--queue-url", metavar="URL", help="The Redis that holds the queues, if another.")
@click.option("--data-dir", metavar="DIR", help="Or work for the `serve` that uses this folder.")
@click.option("--bot-workers", metavar="N", help="Worker processes.  [default: 1]")
@click.option("--without-rq", is_flag=True, help="Leave the jobs to `rq worker`s of your own.")
@startup.new_database_option
def command(*, without_rq: bool, new_database: bool = False, **flags: str | None) -> None:
    """Play bots' turns, timeouts and hints, deliver webhooks and archive games, on any machine.

    Give it the same CARDLEDGER_* variables as `serve`.
    """
    environment = with_flags(os.environ, **flags)
    settings = startup.checked_settings(environment)
    url = settings.redis_url or private_redis.private_url(settings.data_dir)
    if not settings.redis_url and not private_redis.answers(url):
        raise BadSetting(f"No server is using {settings.data_dir}. Pass --redis-url.")
    # `serve` may be told to run none, by a variable that both commands share.
    environment = with_flags(environment, redis_url=url, bot_workers=settings.bot_workers or 1)
    environment = with_flags(environment, database_url=settings.database_in_use)
    with Supervisor() as supervisor:
        check_redis(supervisor, Settings.read(environment))
        if new_database:
            startup.adopt_database(Settings.read(environment))
        startup.start_workers(supervisor, environment, with_rq=not without_rq)
        click.echo("cardledger is working. Ctrl-C stops it.")
        supervisor.run()
