"""About the printed commands. An answer that prints none leaves these out."""

from collections.abc import Iterator, Sequence

from gpusel.advisor.recommend.launch.commands import OTHER_NODES, ROUTER, LaunchCommand
from gpusel.render.blocks import Block, Command, Paragraph
from gpusel.text import plural

SENTENCES = {
    "needs_revision": "the launch command loads the main branch: download revision {revision}, and give its folder",
    "needs_checkpoint": "the launch command needs a checkpoint in {precision}: replace {placeholder} with its name",
    "needs_draft": "the launch command needs an EAGLE-3 draft for this model: replace {placeholder} with its name",
    "needs_library": "the launch command needs {library} installed, to reach the experts on other nodes",
    "default_exchange": (
        "the price assumes an all-to-all to the experts on other nodes, but none suits this pool, so the launch "
        "command leaves the engine's own exchange, which may be slower"
    ),
    "follows_checkpoint": (
        "{engine} has no flag for a 16-bit KV cache; if the checkpoint declares an FP8 one, that is what runs"
    ),
    "cannot_speculate": "{engine} refuses this speculation at {layout}; use `avoid=speculation` or `pp=1`",
    "more_nodes": "every node must take an equal part of {layout}, so the launch command spreads it over {nodes} nodes",
    "refuses_longer": "The launch command refuses requests over {tokens:,} tokens; set `context` if some are longer.",
    "remote_code": (
        "Recipes for this model add {flag}, which runs code from its repository. The launch command leaves that "
        "choice to you."
    ),
    "memory_left": (
        "The {share:.0%} of memory given to vLLM is our own cautious choice; by default it takes all. The rest would "
        "add up to {gain:.0%} to the KV cache (`memory_utilization`)."
    ),
}

_SETTINGS = {
    "nodes": "joining several nodes",
    "offload": "offloading the KV cache to the host",
    "redundant_experts": "redundant experts",
}
_VARIABLES = {
    "$HEAD_IP": "HEAD_IP is the replica's first node",
    "$NODE_IP": "NODE_IP is the node's own address",
    "$DECODE_1": "each PREFILL_n and DECODE_n is a replica's HOST:PORT",
    "$DECODE_ALL": "PREFILL_ALL and DECODE_ALL list each replica's HOST:PORT",
}


def unconfirmed(engine: str, setting: str) -> str:
    return f"{engine}'s flags for {_SETTINGS[setting]} could not be confirmed; check them before you launch"


def no_flag(engine: str, setting: str) -> str:
    return f"the launch command lacks {engine}'s flags for {_SETTINGS[setting]}, which could not be confirmed; add them"


def launch_blocks(commands: Sequence[LaunchCommand]) -> Iterator[Block]:
    """Each command under its title. That of a replica's other nodes is told as a change to the first node's."""
    replicas = 1
    for launch in commands:
        if launch.role == ROUTER:
            yield Command("Launch the router", launch.command)
        elif launch.role.endswith(OTHER_NODES):
            yield Paragraph(_other_nodes(launch.command, launch.count // replicas))
        else:
            replicas = launch.count
            title = "Launch each replica"
            if launch.role != "both":
                title = f"Launch {plural(replicas, launch.role + ' replica')}"
            yield Command(title, launch.command)

    text = " ".join(launch.command for launch in commands)
    if to_set := [meaning for variable, meaning in _VARIABLES.items() if variable in text]:
        yield Paragraph(f"Set the variables first: {'; '.join(to_set)}.")


def _other_nodes(command: str, nodes: int) -> str:
    change = command[command.rindex("--node-rank") :]
    if nodes == 1:
        return f"On its second node, end that command with {change} instead."
    return (
        f"On its other nodes, end that command with {change.replace('$NODE_RANK', 'N')} instead, N from 1 to {nodes}."
    )
