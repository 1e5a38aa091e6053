"""One small trace, which the tests save in many ways."""

import json

import numpy as np

from gpusel.render.wording import worded
from gpusel.specs.trace import PrefixBlocks, Trace

ARRIVAL_S = [0, 1.5, 62.25]
INPUTS = [1200, 80, 34567]
OUTPUTS = [7, 1024, 300]
EPOCH_S = 1_700_000_000  # 2023-11-14 22:13:20 UTC


def table(header="timestamp_s,input_tokens,output_tokens", times=ARRIVAL_S, row="{t},{i},{o}"):
    rows = (row.format(t=t, i=i, o=o) for t, i, o in zip(times, INPUTS, OUTPUTS, strict=True))
    return "\n".join([header, *rows]) + "\n"


def records(shape):
    return [shape(EPOCH_S + t, i, o) for t, i, o in zip(ARRIVAL_S, INPUTS, OUTPUTS, strict=True)]


def json_lines(objects):
    return "".join(json.dumps(record) + "\n" for record in objects)


def figures(trace):
    return trace.arrival_s.tolist(), trace.input_tokens.tolist(), trace.output_tokens.tolist()


FIGURES = (ARRIVAL_S, INPUTS, OUTPUTS)


def notes(trace):
    return " ".join(map(worded, trace.notes))


def trace_of(arrival_s, inputs=None, outputs=None, **more):
    ones = np.ones(len(arrival_s), np.int64)
    lengths = (ones if given is None else np.array(given) for given in (inputs, outputs))
    return Trace("test", np.array(arrival_s, float), *lengths, **more)


def trace_of_prompts(prompts, block_tokens, inputs=None):
    ids = np.array([block for prompt in prompts for block in prompt], np.int32)
    blocks = PrefixBlocks(ids, np.cumsum([len(prompt) for prompt in prompts]), block_tokens)
    return trace_of(range(len(prompts)), inputs or [len(prompt) * block_tokens for prompt in prompts], blocks=blocks)
