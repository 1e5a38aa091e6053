"""What is asked of each engine's module: its own flags for a server's settings."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from gpusel.advisor.recommend.launch.server import Server
from gpusel.advisor.recommend.launch.shell import Expanded, ShellLine
from gpusel.specs.deployment import Pool
from gpusel.specs.finding import Finding

HEAD_IP = Expanded("$HEAD_IP")  # of a replica's first node
EVERY_ADDRESS = "0.0.0.0"
ROUTER_PORT = 8080  # the routers' own default is SGLang's port
_MOST_REPLICAS_NAMED = 9


class Dialect(ABC):
    port: ClassVar[int] = 8000
    router_port: ClassVar[int | None] = ROUTER_PORT  # None where its flag is not known

    @abstractmethod
    def server(self, server: Server) -> ShellLine:
        """For a replica's first node, but for `joining`."""

    def joining(self, server: Server, node_rank: int | Expanded) -> ShellLine | None:
        """The flags that each node adds. None where the engine has no such flags."""
        return None

    @abstractmethod
    def router(self, prefill: Pool, decode: Pool) -> ShellLine: ...

    def cautions(self, server: Server) -> Iterator[Finding]:
        """Where the command may not give what was priced."""
        yield from ()


def are_named(prefill: Pool, decode: Pool) -> bool:
    """Whether each replica's HOST:PORT has a variable of its own. Otherwise one variable lists a pool's."""
    return prefill.replicas + decode.replicas <= _MOST_REPLICAS_NAMED


def addresses(pool: Pool) -> list[str]:
    return [f"${pool.role.upper()}_{number}" for number in range(1, pool.replicas + 1)]


def address_list(pool: Pool) -> str:
    return f"${pool.role.upper()}_ALL"


def add_replica_urls(line: ShellLine, prefill: Pool, decode: Pool) -> None:
    """As the routers of vLLM, SGLang and ATOM take them."""
    for pool in (prefill, decode):
        if are_named(prefill, decode):
            for address in addresses(pool):
                line.add(f"--{pool.role}", Expanded(f"http://{address}"))
        else:
            line.add(Expanded(f"$(printf ' --{pool.role} http://%s' {address_list(pool)})"))


def kv_role(server: Server) -> str:
    return "kv_producer" if server.pool.role == "prefill" else "kv_consumer"
