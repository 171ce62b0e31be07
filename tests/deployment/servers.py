"""Redis in the shapes that it is deployed in: replicated, under Sentinel, and as a cluster."""

import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes import Process, RedisServer, eventually, free_port

PASSWORD = "correct-horse"
SENTINEL_PASSWORD = "battery-staple"
PRIMARY_NAME = "games"
SLOTS = 16384

_REPLICATING = {"requirepass": PASSWORD, "masterauth": PASSWORD, "repl_diskless_sync_delay": 0}


def admin(server, password=PASSWORD):
    return Redis(
        "127.0.0.1",
        server.port,
        password=password,
        protocol=2,
        decode_responses=True,
        retry=Retry(NoBackoff(), 0),
    )


def url_of(*servers):
    return f"redis://:{PASSWORD}@{_hosts(servers)}"


def is_primary(server):
    with suppress(RedisError):
        return admin(server).info("replication")["role"] == "master"
    return False


def await_replica(primary):
    """Until a replica confirms a write, which is a little later than it says that it is online."""

    def confirms():
        with suppress(RedisError), admin(primary).pipeline(transaction=False) as pipeline:
            return pipeline.publish("probe", "").wait(1, 200).execute()[1]

    eventually(confirms, what="a replica")


@contextmanager
def paused(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@contextmanager
def replicated(folder):
    with (
        RedisServer(folder / "primary", **_REPLICATING) as primary,
        RedisServer(folder / "replica", **_REPLICATING) as replica,
    ):
        admin(replica).replicaof("127.0.0.1", primary.port)
        await_replica(primary)
        yield primary, replica


class Sentinel(Process):
    def __init__(self, folder, primary):
        self.port = free_port()
        folder.mkdir()
        (folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\nrequirepass {SENTINEL_PASSWORD}\n"
            f"sentinel monitor {PRIMARY_NAME} 127.0.0.1 {primary.port} 1\n"
            f"sentinel auth-pass {PRIMARY_NAME} {PASSWORD}\n"
            # It may take a second to connect to a new primary, and must not take that for dead.
            f"sentinel down-after-milliseconds {PRIMARY_NAME} 2000\n"
            f"sentinel failover-timeout {PRIMARY_NAME} 3000\n"
        )
        command = [primary.command[0], folder / "sentinel.conf", "--sentinel"]
        super().__init__(command, folder / "sentinel.log", cwd=folder)

    def is_ready(self):
        with suppress(RedisError):
            replicas = admin(self, SENTINEL_PASSWORD).sentinel_slaves(PRIMARY_NAME)
            return any(replica["master-link-status"] == "ok" for replica in replicas)

    def fail_over(self):
        admin(self, SENTINEL_PASSWORD).sentinel_failover(PRIMARY_NAME)


def sentinel_url(*sentinels):
    return (
        f"redis+sentinel://:{PASSWORD}@{_hosts(sentinels)}/{PRIMARY_NAME}"
        f"?sentinel_password={SENTINEL_PASSWORD}"
    )


@contextmanager
def cluster(folder):
    """Three primaries, and then a replica of each."""
    with ExitStack() as stack:
        nodes = [
            stack.enter_context(
                RedisServer(
                    folder / f"node-{number}",
                    cluster_enabled="yes",
                    cluster_port=free_port(),
                    cluster_node_timeout=1500,
                    cluster_replica_validity_factor=0,
                    cluster_allow_replica_migration="no",
                    repl_ping_replica_period=1,
                    **_REPLICATING,
                )
            )
            for number in range(6)
        ]
        addresses = [f"127.0.0.1:{node.port}" for node in nodes]
        redis_cli("--cluster", "create", *addresses, "--cluster-replicas", 1, "--cluster-yes")
        await_whole(nodes)
        yield nodes


def lone_node(folder):
    """A cluster's only node, on a new port each time. `take_every_slot` makes it serve."""
    return RedisServer(
        folder, cluster_enabled="yes", cluster_port=free_port(), cluster_announce_ip="127.0.0.1"
    )


def take_every_slot(node):
    admin(node, None).execute_command("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)


def await_whole(nodes):
    def agreed():
        with suppress(RedisError):
            maps = [sorted(admin(node).execute_command("CLUSTER", "SLOTS")) for node in nodes]
            states = {admin(node).cluster("INFO")["cluster_state"] for node in nodes}
            has_replicas = all(len(slots) == 4 for slots in maps[0])
            return states == {"ok"} and has_replicas and maps.count(maps[0]) == len(maps)

    eventually(agreed, what="a whole cluster")
    for node in filter(is_primary, nodes):
        await_replica(node)


def move_slot(slot, source, target, meanwhile):
    """As `redis-cli --cluster reshard` does it, with a call of `meanwhile` halfway through."""
    old, new = admin(source), admin(target)
    old_id, new_id = (node.execute_command("CLUSTER", "MYID") for node in (old, new))

    def migrate(count):
        keys = old.execute_command("CLUSTER", "GETKEYSINSLOT", slot, count)
        return keys and old.migrate("127.0.0.1", target.port, keys, 0, 5000, auth=PASSWORD)

    new.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", old_id)
    old.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", new_id)
    migrate(old.execute_command("CLUSTER", "COUNTKEYSINSLOT", slot) // 2)
    meanwhile()
    while migrate(100):
        pass
    for node in (new, old):
        node.execute_command("CLUSTER", "SETSLOT", slot, "NODE", new_id)


def redis_cli(*arguments):
    program = shutil.which("redis-cli") or shutil.which("valkey-cli")
    command = [program, "--no-auth-warning", "-a", PASSWORD, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, timeout=60)


def _hosts(servers):
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)
