"""Made-up results in the forms that users' files take."""

import json

SET_UP = {"gpu": "h200", "model": "llama-3.3-70b", "precision": "fp8", "engine": "vllm", "tp": 2}
POINT = {"input_tokens": 1000, "output_tokens": 500, "concurrency": 32}
FIGURES = {"ttft_ms": 210.0, "tpot_ms": 26.0, "output_tokens_per_s": 1190.0}

_COMMON = {
    "duration": 134.45,
    "completed": 320,
    "total_input_tokens": 320_000,
    "total_output_tokens": 160_000,
    "max_concurrency": 32,
    "output_throughput": 1190.0,
    "mean_ttft_ms": 390.0,
    "median_ttft_ms": 210.0,
    "mean_tpot_ms": 25.7,
    "median_tpot_ms": 26.0,
}
VLLM = {
    "backend": "openai",
    "label": None,
    "model_id": "meta-llama/Llama-3.3-70B-Instruct",
    "num_prompts": 320,
    "request_rate": "inf",
    "failed": 0,
    "total_token_throughput": 3570.0,
    **_COMMON,
}
METADATA = {"gpu": "h200", "tp": "2", "precision": "fp8", "engine": "vllm"}
SERVER = {
    "model_path": "meta-llama/Llama-3.3-70B-Instruct",
    "tp_size": 2,
    "pp_size": 1,
    "dp_size": 1,
    "quantization": "fp8",
    "kv_cache_dtype": "auto",
    "speculative_algorithm": None,
}
SGLANG = {
    "tag": None,
    "backend": "sglang",
    "dataset_name": "random",
    "request_rate": float("inf"),
    "server_info": SERVER,
    "concurrency": 31.2,  # the mean in flight, and not a setting
    "accept_length": None,
    **_COMMON,
}


def _successful(mean, median=None):
    return {"successful": {"mean": mean, "median": median or mean}}


GUIDELLM_BENCHMARK = {
    "config": {
        "strategy": {"type_": "concurrent", "streams": 32, "max_concurrency": 32},
        "backend": {"model": VLLM["model_id"]},
    },
    "duration": 134.45,
    "metrics": {
        "request_totals": {"successful": 320, "errored": 0, "incomplete": 32},
        "prompt_token_count": _successful(1000, 900),
        "output_token_count": _successful(500, 400),
        "time_to_first_token_ms": _successful(390, 210),
        "inter_token_latency_ms": _successful(25.7, 26),
        "time_per_output_token_ms": _successful(26.5),
        "output_tokens_per_second": _successful(1190, 150),
    },
}
GUIDELLM = {"metadata": {"version": 2}, "benchmarks": [GUIDELLM_BENCHMARK]}
AIPERF = {
    "aiperf_version": "0.13.0",
    "input_config": {
        "models": {"items": [{"name": "prod"}]},
        "tokenizer": {"name": VLLM["model_id"]},
        "phases": [
            {"type": "concurrency", "concurrency": 2, "exclude_from_results": True},
            {"type": "concurrency", "concurrency": 32},
        ],
    },
    "request_count": {"unit": "requests", "avg": 320.0},
    "benchmark_duration": {"unit": "sec", "avg": 134.45},
    "input_sequence_length": {"unit": "tokens", "avg": 1000.2},
    "output_sequence_length": {"unit": "tokens", "avg": 499.9},
    "time_to_first_token": {"unit": "ms", "avg": 390, "p50": 210},
    "inter_token_latency": {"unit": "ms", "avg": 25.7, "p50": 26},
    "inter_chunk_latency": {"unit": "ms", "avg": 20, "p50": 19},
    "output_token_throughput": {"unit": "tokens/sec", "avg": 1190},
}
INFERENCE_PERF = {
    "load_summary": {"count": 320, "concurrency": 32},
    "successes": {
        "count": 320,
        "latency": {
            "request_latency": {"mean": 13.21, "median": 13.2},
            "time_to_first_token": {"mean": 0.39, "median": 0.21},
            "time_per_output_token": {"mean": 0.0257, "median": 0.026},
        },
        "throughput": {"output_tokens_per_sec": 1190, "requests_per_sec": 2.38},
        "prompt_len": {"mean": 1000},
        "output_len": {"mean": 500},
    },
    "failures": {"count": 0},
}
INFERENCEX = {
    "hw": "h200-nv",
    "model": "nvidia/Llama-3.3-70B-Instruct-FP8",
    "framework": "vllm",
    "precision": "fp8",
    "tp": 2,
    "ep": 1,
    "dp_attention": "false",
    "conc": 32,
    "isl": 1000,
    "osl": 500,
    "spec_decoding": "none",
    "disagg": False,
    "tput_per_gpu": 1785,
    "output_tput_per_gpu": 595,
    "median_ttft": 0.21,
    "median_tpot": 0.026,
}


def write_table(folder, *rows, name="pilot.csv"):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *(["" if row.get(c) is None else str(row[c]) for c in columns] for row in rows)]
    (folder / name).write_text("".join(",".join(line) + "\n" for line in lines))
    return folder / name


def write_json(folder, *records, name="result.json"):
    (folder / name).write_text("\n".join(map(json.dumps, records)))
    return folder / name
