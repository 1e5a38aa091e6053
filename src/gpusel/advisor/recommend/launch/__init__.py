"""Shell commands: those that start a fleet as it was priced, and one that measures it. See docs/launch.md."""

from gpusel.advisor.recommend.launch.benchmark import benchmark_command
from gpusel.advisor.recommend.launch.commands import LaunchCommand, as_one_text, launch_commands
from gpusel.advisor.recommend.launch.findings import launch_cautions, launch_notes

__all__ = ["LaunchCommand", "as_one_text", "benchmark_command", "launch_cautions", "launch_commands", "launch_notes"]
