"""The commands that start a fleet: each pool's nodes, and the router between two pools."""

from collections.abc import Iterator, Sequence

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch.atom import Atom
from gpusel.advisor.recommend.launch.dialect import Dialect
from gpusel.advisor.recommend.launch.server import Server, servers
from gpusel.advisor.recommend.launch.sglang import Sglang
from gpusel.advisor.recommend.launch.shell import Expanded
from gpusel.advisor.recommend.launch.trtllm import Trtllm
from gpusel.advisor.recommend.launch.vllm import Vllm
from gpusel.specs.base import Spec

DIALECTS: dict[str, Dialect] = {"vllm": Vllm(), "sglang": Sglang(), "trtllm": Trtllm(), "atom": Atom()}
ROUTER = "router"
OTHER_NODES = "-other-nodes"


class LaunchCommand(Spec):
    """`role` is a pool's (`both`, `prefill` or `decode`), that with `-other-nodes` after it, or `router`."""

    role: str
    count: int  # how many times it runs, over the whole fleet
    command: str


def launch_commands(fleet: Fleet) -> tuple[LaunchCommand, ...]:
    dialect, deployment = DIALECTS[fleet.setup.engine.id], fleet.deployment
    commands = [command for server in servers(fleet) for command in _of_pool(dialect, server)]
    if deployment.prefill:
        router = dialect.router(deployment.prefill, deployment.decode)
        commands.append(LaunchCommand(role=ROUTER, count=1, command=str(router)))
    return tuple(commands)


def _of_pool(dialect: Dialect, server: Server) -> Iterator[LaunchCommand]:
    line, pool, others = dialect.server(server), server.pool, server.nodes - 1
    first_node = dialect.joining(server, 0) if others else None
    if first_node is None:
        yield LaunchCommand(role=pool.role, count=pool.replicas, command=str(line))
        return
    yield LaunchCommand(role=pool.role, count=pool.replicas, command=f"{line} {first_node}")
    other_node = dialect.joining(server, 1 if others == 1 else Expanded("$NODE_RANK"))
    yield LaunchCommand(role=pool.role + OTHER_NODES, count=pool.replicas * others, command=f"{line} {other_node}")


def as_one_text(commands: Sequence[LaunchCommand]) -> str:
    """Several get a line each, under a comment with the role and the count."""
    if len(commands) == 1:
        return commands[0].command
    return "\n".join(f"# {command.role} x {command.count}\n{command.command}" for command in commands)
