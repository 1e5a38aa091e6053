import json

import numpy as np
import pandas
import pytest
from trace_files import ARRIVAL_S, EPOCH_S, FIGURES, INPUTS, OUTPUTS, figures, json_lines, notes, records

from gpusel.catalog.traces import limits, read_trace, stream
from gpusel.errors import GpuselError


def openai(t, i, o):
    usage = {"prompt_tokens": i, "completion_tokens": o, "total_tokens": i + o}
    return {"created": t, "usage": usage | {"prompt_tokens_details": {"cached_tokens": i // 2}}}


def litellm(t, i, o):
    return {"startTime": t, "endTime": t + o, "prompt_tokens": i, "completion_tokens": o, "response": openai(9, i, o)}


def langfuse(t, i, o):
    usage = {"input": i, "output": o}
    return {"startTime": t, "completionStartTime": 9, "input": "Hi", "usage": usage, "costDetails": {"input": 0.1}}


def helicone(t, i, o):
    return {"request_created_at": t, "response_created_at": t + o, "prompt_tokens": str(i), "completion_tokens": o}


def opentelemetry(t, i, o):
    return {"start_time": t, "attributes": {"gen_ai.usage.input_tokens": i, "gen_ai.usage.output_tokens": o}}


def gemini(t, i, o):
    return {"@timestamp": t, "usageMetadata": {"promptTokenCount": i, "candidatesTokenCount": o}}


def otlp(t, i, o):
    counts = {"gen_ai.usage.input_tokens": i, "gen_ai.usage.output_tokens": o}
    attributes = [{"key": key, "value": {"intValue": str(count)}} for key, count in counts.items()]
    span = {"startTimeUnixNano": str(int(t * 100) * 10**7), "attributes": attributes}
    return {"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}


@pytest.mark.parametrize("shape", [openai, litellm, langfuse, helicone, opentelemetry, gemini, otlp])
def test_the_records_of_gateways(read, shape):
    assert figures(read(json_lines(records(shape)))) == FIGURES


@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda objects: f"```json\n{json.dumps(objects)}\n```",
        lambda objects: json.dumps(objects, indent=2),
        lambda objects: "[\n" + json_lines(objects).replace("\n", ",\n") + "]",
        lambda objects: "".join(json.dumps(record, indent=1) for record in objects),
        lambda objects: "".join(map(json.dumps, objects)),
        lambda objects: json.dumps({"meta": {"page": 1}, "data": objects}, indent=1),
        lambda objects: json_lines({"hits": {"hits": [{"_source": record}]}} for record in objects),
        lambda objects: "// exported\n\n" + json_lines(objects),
    ],
)
def test_lists_and_pages_across_pieces(read, monkeypatch, save):
    monkeypatch.setattr(stream, "PIECE_BYTES", 250)
    trace = read(save(records(openai)))
    assert figures(trace) == FIGURES
    assert trace.cached_input_tokens.tolist() == [600, 40, 17283]


def test_other_lines_are_skipped_and_counted(read):
    good = [record | {"text": "\ud83d"} for record in records(openai)]
    odd = [{"created": EPOCH_S, "usage": None}, openai(EPOCH_S, 5, 1) | {"usage": {"prompt_tokens": [1]}}]
    trace = read("INFO started\n" + json_lines([*good, *odd, openai(EPOCH_S, 5, True)]) + '{"created": 17')
    assert figures(trace) == FIGURES
    assert "2 lines with no whole JSON object (the first is line 1)" in notes(trace)
    assert "3 lines with a token count that is missing or cannot be one (the first is line 5)" in notes(trace)


def test_anthropics_input_leaves_out_what_the_cache_read_and_wrote(read):
    def usage(key):
        counts = {key: 100, "output_tokens": 1, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 5}
        return read(json_lines({"timestamp_s": time, "usage": counts} for time in (0, 1)))

    assert usage("input_tokens").input_tokens.tolist() == [165, 165]
    assert "so a prompt is their sum" in notes(usage("input_tokens"))
    assert usage("prompt_tokens").input_tokens.tolist() == [100, 100]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "holds no requests"),
        (json.dumps(records(openai), indent=1)[:-30], "line 3.: not valid JSON"),
        ('[{"a": 1}, 2]', "record 2: a request is a JSON object"),
        ('{"a":' * 100_000, "nests too deeply"),
        ('{"time": 1, "tokens": 2}', "no column for input_tokens or output_tokens; it has 'time' and 'tokens'"),
        ('{"completed": 5, "total_input_tokens": 50}', "--save-detailed"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(GpuselError, match=message):
        read(text)


def mooncake(time_ms, input_length, hash_ids, output_length=1):
    return {"timestamp": time_ms, "input_length": input_length, "output_length": output_length, "hash_ids": hash_ids}


def test_mooncakes_blocks_follow_their_requests(read):
    rows = [mooncake(3000, 1025, [0, 1, 2]), mooncake(9, 600, [7, 8], 0), mooncake(500, 513, [0, 3])]
    trace = read(json_lines(rows))
    assert trace.arrival_s.tolist() == [0, 2.5]
    assert (trace.blocks.ids.tolist(), trace.blocks.ends.tolist()) == ([0, 3, 0, 1, 2], [2, 5])
    assert (trace.blocks.block_tokens, trace.blocks.ids.dtype) == (512, np.int32)


@pytest.mark.parametrize("ids", [(2**32, 2**33, 0), (2**64 - 1, -1, 2**63), ("ab", "cd", 5)])
def test_block_ids_of_any_size_stay_distinct(read, ids):
    shared, first, second = ids
    trace = read(json_lines([mooncake(0, 1024, [shared, first]), mooncake(1, 1024, [shared, second])]))
    assert trace.blocks.ids[0] == trace.blocks.ids[2]
    assert (len(set(trace.blocks.ids.tolist())), trace.blocks.ids.dtype) == (3, np.int32)


def test_an_id_is_the_same_however_it_is_written(read):
    rows = [mooncake(time, 512, [block_id]) for time, block_id in enumerate([7, 7.0, "7"])]
    assert read(json_lines(rows)).blocks.ids.tolist() == [7, 7, 7]


def test_mooncakes_keys_with_other_blocks_say_nothing_of_the_unit(read):
    text = json_lines([mooncake(0, 40, [1, 2, 3]), mooncake(7, 64, [1, 2, 4, 5]), mooncake(9, 64, [1])])
    with pytest.raises(GpuselError, match="'timestamp' has no unit"):
        read(text)
    trace = read(text.replace("timestamp", "timestamp_s"))
    assert trace.blocks.block_tokens == 16
    assert "1 request from line 3 on had too few or too many block ids" in notes(trace)


def test_limits_on_ids_and_on_one_record(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BLOCK_IDS", 3)
    with pytest.raises(GpuselError, match="limit of 3 block ids"):
        read(json_lines([mooncake(0, 1024, [0, 1]), mooncake(1, 1024, [0, 2])]))
    monkeypatch.setattr(stream, "PIECE_BYTES", 200)
    monkeypatch.setattr(limits, "MAX_RECORD_BYTES", 1000)
    for save in (json_lines, json.dumps):
        with pytest.raises(GpuselError, match="a line or a JSON object beyond the limit"):
            read(save([*records(openai), {"text": "x" * 5000}]))


def test_a_detailed_benchmark_result(read):
    result = {
        "start_times": [5000, 5001.5, 5062.25, 5063, 5064],
        "input_lens": [*INPUTS, 9, 8],
        "output_lens": [*OUTPUTS, 0, 0],
        "errors": ["", "", "", "timed out", ""],
    }
    trace = read(json.dumps(result))
    assert figures(trace) == ([*ARRIVAL_S, 64], [*INPUTS, 8], [*OUTPUTS, 1])
    assert "1 request that failed (request 4)" in notes(trace)
    with pytest.raises(GpuselError, match="several benchmark results"):
        read(json_lines([result, result]))
    with pytest.raises(GpuselError, match="errors should be a list with an entry for each request"):
        read(json.dumps(result | {"errors": [""]}))


def test_an_old_result_has_arrivals_drawn_at_its_rate_or_is_refused(read):
    result = {"request_rate": 4, "input_lens": [10] * 2000, "output_lens": [2] * 2000}
    trace = read(json.dumps(result))
    gaps = np.diff(trace.arrival_s)
    assert trace.arrival_s[-1] == pytest.approx(500)
    assert gaps.std() / gaps.mean() == pytest.approx(1, abs=0.1)
    assert figures(read(json.dumps(result))) == figures(trace)
    assert notes(trace).startswith("log has no start_times, so only its lengths are real")
    for load in [{"request_rate": "inf"}, {"max_concurrency": 8}]:
        with pytest.raises(GpuselError, match="no start_times"):
            read(json.dumps(result | load))


def test_a_real_old_result_keeps_its_totals(shared):
    path = shared / "samples/results/vllm-serve-2024-detailed-h100.json"
    result, trace = json.loads(path.read_text()), read_trace(path)
    assert trace.input_tokens.sum() == result["total_input_tokens"]
    assert trace.output_tokens.sum() == result["total_output_tokens"] + result["output_lens"].count(0)


CLOCK = pandas.Timestamp("2026-01-01 09:30") + pandas.to_timedelta(ARRIVAL_S, "s")
LENGTHS = {"input_tokens": INPUTS, "output_tokens": OUTPUTS}


@pytest.mark.parametrize(
    ("frame", "start_hour"),
    [
        (pandas.DataFrame({"timestamp_s": ARRIVAL_S} | LENGTHS).iloc[::-1], None),
        (pandas.DataFrame({"timestamp": CLOCK} | LENGTHS), 9.5),
        (pandas.DataFrame({"timestamp": CLOCK.tz_localize("Asia/Tokyo")} | LENGTHS), 9.5),
        (pandas.DataFrame({"timestamp": CLOCK.strftime("%Y-%m-%d %H:%M:%S.%f")} | LENGTHS).astype("category"), 9.5),
        (pandas.DataFrame({"time": CLOCK - CLOCK[0]} | LENGTHS), None),
        (pandas.DataFrame({"timestamp_ms": CLOCK - CLOCK[0]} | LENGTHS), None),
        (pandas.DataFrame(LENGTHS, index=CLOCK), 9.5),
        (pandas.DataFrame(records(openai)), 22 + 13 / 60 + 20 / 3600),
    ],
)
def test_frames(frame, start_hour):
    before = frame.copy()
    trace = read_trace(frame)
    assert figures(trace) == FIGURES
    assert trace.start_hour == pytest.approx(start_hour)
    assert frame.equals(before)


def test_a_frames_missing_values_and_lists():
    frame = pandas.DataFrame(
        {
            "timestamp_s": [0, 1, None, 3],
            "input_tokens": pandas.array([600, None, 600, 600], dtype="Int64"),
            "output_tokens": [1.0, 1.0, 1.0, 2.0],
            "hash_ids": [np.array([0, 1]), None, [0, 2], "[0, 3]"],
        }
    )
    trace = read_trace(frame)
    assert figures(trace) == ([0, 3], [600, 600], [1, 2])
    assert trace.blocks.ids.tolist() == [0, 1, 0, 3]
    assert "1 row with no time that can be read (row 2)" in notes(trace)
    with pytest.raises(GpuselError, match="the frame holds no requests"):
        read_trace(frame.iloc[:0])
