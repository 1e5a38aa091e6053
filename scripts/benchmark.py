"""Measures the speed targets. Exits 1 when one is missed; run it on an idle machine."""

import compileall
import importlib.util
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from functools import partial

BARE = [sys.executable, "-c", "import pydantic, yaml, typer, rich, numpy"]
P99 = "--percentile 99 --input-tokens-p99 8k --output-tokens-p99 4k --max-ttft-ms 2000"
COMMANDS = {  # and the most that each may take, in bare imports
    "compare h200 mi325x": 1.5,
    "fit --model llama-405b --precision fp8": 1.5,
    "recommend --model llama-70b --precision fp8 --requests-per-s 20": 3,
    "recommend --model deepseek-r1 --requests-per-s 200 --needs flash-attn": 5,
    f"recommend --model llama-70b --precision fp8 --requests-per-s 20 {P99}": 15,
    "train --model llama-70b --method lora --tokens 1B": 5,
    "train --model llama-405b --tokens 15T --deadline-hours 2000": 5,
}
RUNS = 11
MOST_MB = 150


def timed(command):
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{shlex.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def report(what, found, target, met):
    print(f"{'ok  ' if met else 'MISS'} {what}: {found} (target: {target})")
    return met


def commands():
    # pip compiles what it installs, the libraries included; an editable install may not have been.
    compileall.compile_dir(importlib.util.find_spec("gpusel").submodule_search_locations[0], quiet=1)
    for line, most in COMMANDS.items():
        # Alternated, so that a busy moment slows both alike.
        runs = [(timed(BARE), timed([sys.executable, "-m", "gpusel", *line.split()])) for _ in range(RUNS)]
        bare_s, own_s = (statistics.median(run[n][0] for run in runs) for n in (0, 1))
        mb = max(own[1] for _, own in runs)
        found = f"{own_s:.2f} s, {own_s / bare_s:.2f}x bare ({bare_s:.2f} s), {mb:.0f} MB"
        yield report(line, found, f"{most}x, {MOST_MB} MB", own_s <= most * bare_s and mb < MOST_MB)


def traces():
    """Each is read in a process of its own, which includes the imports."""
    forms = {  # a header, a row, and the most seconds
        "CSV": ("timestamp_s,input_tokens,output_tokens\n", "{:.3f},{},{}\n", 3),
        "JSON Lines": ("", '{{"timestamp_s": {:.3f}, "usage": {{"prompt_tokens": {}, "completion_tokens": {}}}}}\n', 5),
    }
    code = "import sys; from gpusel.catalog.traces import read_trace; read_trace(sys.argv[1])"
    for form, (header, row, most_s) in forms.items():
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(header)
            file.writelines(row.format(n / 7, 1 + n % 7919, 1 + n % 997) for n in range(1_000_000))
            file.flush()
            seconds, mb = min(timed([sys.executable, "-c", code, file.name]) for _ in range(3))
        met = seconds <= most_s and mb < 250
        yield report(f"a million requests of {form}", f"{seconds:.1f} s, {mb:.0f} MB", f"{most_s} s, 250 MB", met)


def simulations():
    import gpusel

    asked = {"gpu": "h100", "requests_per_s": 10, "output_tokens": 256, "input_tokens_p99": 6000}
    gpusel.simulate("llama-8b", requests=1000, **asked)
    run = partial(gpusel.simulate, "llama-8b", requests=300_000, output_tokens_p99=1500, **asked)
    rate = 300_000 / statistics.median(timeit.repeat(run, repeat=5, number=1))
    yield report("simulate, one replica", f"{rate:,.0f} requests a second", "100,000", rate >= 1e5)

    for requests in (250_000, 1_000_000):
        with tempfile.NamedTemporaryFile("w") as file:
            file.write("timestamp_s,input_tokens,output_tokens\n")
            file.writelines(f"{n / 7:.3f},{1 + n * 37 % 3001},{1 + n * 41 % 499}\n" for n in range(requests))
            file.flush()
            line = ["simulate", "--model", "llama-8b", "--gpu", "h100", "--trace", file.name]
            seconds, mb = timed([sys.executable, "-m", "gpusel", *line])
        most_s = 20 * requests / 1e6
        found = f"{seconds:.1f} s, {mb:.0f} MB"
        yield report(f"simulate a trace of {requests:,}", found, f"{most_s:g} s, 500 MB", seconds < most_s and mb < 500)


def plans():
    """Fourteen services, four nightly jobs and two monthly runs, on the whole catalog."""
    models = ["llama-8b", "llama-70b", "qwen3-32b", "qwen3-0.6b", "gemma-3-27b", "qwen3-30b-a3b", "deepseek-v3.2"]
    days = [[1] * 10 + [4] * 14, [1] * 8 + [3] * 8 + [2] * 8]
    workloads = {}
    for n in range(14):
        lengths = {"input_tokens": 1000 + 200 * n, "output_tokens": 300}
        workloads[f"service-{n}"] = {"model": models[n % 7], "rate": 2 + 3 * n, "daily_load": days[n % 2], **lengths}
    for n, hours in enumerate([6, 8, 24, 12]):
        job = {"requests": 200_000 * (n + 1), "deadline_hours": hours, "runs_per_year": 365}
        workloads[f"batch-{n}"] = {"model": models[n % 3], **job}
    for n in range(2):
        run = {"method": "lora", "tokens": "1B", "deadline_hours": 48, "runs_per_year": 12}
        workloads[f"tune-{n}"] = {"model": models[n], **run}
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump({"workloads": workloads}, file)
        file.flush()
        for flags in "--price-list on-demand", "--price-list owned --inventory h100=32 --budget-usd 20M":
            line = [sys.executable, "-m", "gpusel", "plan", file.name, *flags.split()]
            seconds, mb = min(timed(line) for _ in range(3))
            yield report(f"plan of 20 workloads, {flags}", f"{seconds:.1f} s, {mb:.0f} MB", "5 s", seconds <= 5)


def library():
    import gpusel

    def estimate(n):
        gpusel.estimate("llama-70b", gpu="h200", precision="fp8", concurrency=1 + n % 64, input_tokens=100 + n)

    def sweep(points):
        lengths = range(100, 100 + points // 1000)
        gpusel.sweep("llama-70b", gpu="h200", precision="fp8", concurrency=range(1, 1001), input_tokens=lengths)

    estimate(0)
    start = time.perf_counter()
    for n in range(4000):
        estimate(n)
    rate = 4000 / (time.perf_counter() - start)
    yield report("estimate", f"{rate:,.0f} calls a second", "2,000", rate >= 2000)
    sweep(1000)
    for points in (100_000, 1_000_000, 4_000_000):
        start = time.perf_counter()
        sweep(points)
        rate = points / (time.perf_counter() - start)
        tracemalloc.start()
        sweep(points)
        each = tracemalloc.get_traced_memory()[1] / points
        tracemalloc.stop()
        yield report(
            f"sweep of {points:,}", f"{rate:,.0f} points a second, {each:.0f} bytes each", "500,000", rate >= 5e5
        )


if __name__ == "__main__":
    sys.exit(not all([*commands(), *traces(), *simulations(), *plans(), *library()]))
