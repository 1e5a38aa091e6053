"""When jobs run on cards that others use too. A plan must hold on its fullest day, which is planned by the hour."""

import math
from collections.abc import Sequence

from gpusel.advisor.plan.workload import WorkloadQuery
from gpusel.units import HOURS_PER_DAY

Day = tuple[int, ...]  # cards in each hour

IDLE: Day = (0,) * HOURS_PER_DAY
_SHORTEST_STINT_HOURS = 4  # of a job that is paused and resumed; loading it again would eat a shorter one


def hours_a_day(run_hours: float, deadline_hours: float | None, hours_between_runs: float) -> int:
    """The shortest daily window in which a run ends within its deadline, and before the next run."""
    for window in range(min(math.ceil(run_hours), _SHORTEST_STINT_HOURS), HOURS_PER_DAY):
        pauses = math.ceil(run_hours / window) - 1
        elapsed_hours = run_hours + pauses * (HOURS_PER_DAY - window)
        in_time = elapsed_hours <= (deadline_hours or math.inf) + 1e-9
        # A run holds its window for whole days. A leap year's 366 runs are still one a day.
        if in_time and (pauses + 1) * HOURS_PER_DAY <= 1.005 * hours_between_runs:
            return window
    return HOURS_PER_DAY


def in_window(cards: int, start_hour: int, hours: int) -> Day:
    return tuple(cards if (hour - start_hour) % HOURS_PER_DAY < hours else 0 for hour in range(HOURS_PER_DAY))


def start_hours(services: Sequence[float], hours: int, step: int) -> list[int]:
    """Every `step` hours from the start of the services' quietest stretch of that length."""
    if hours == HOURS_PER_DAY:
        return [0]

    def load(start: int) -> tuple[float, float]:
        stretch = [services[(start + hour) % HOURS_PER_DAY] for hour in range(hours)]
        return round(max(stretch), 9), -services[start - 1]

    first = min(range(HOURS_PER_DAY), key=load)
    return [(first + later) % HOURS_PER_DAY for later in range(0, HOURS_PER_DAY, step)]


def taking_turns(workloads: Sequence[WorkloadQuery]) -> frozenset[str]:
    """Jobs so rare that they can all run one after another, each for its whole deadline, before any is due again."""
    names, days = [], 0
    jobs = [workload for workload in workloads if workload.is_job and workload.deadline_hours]
    for job in sorted(jobs, key=lambda job: (-job.horizon.hours_between_runs, job.deadline_hours)):
        with_it = days + math.ceil((job.deadline_hours or 0) / HOURS_PER_DAY)
        if with_it * HOURS_PER_DAY <= job.horizon.hours_between_runs:
            names.append(job.name)
            days = with_it
    return frozenset(names if len(names) > 1 else ())
