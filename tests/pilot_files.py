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


def write_table(folder, *rows, name="pilot.csv"):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *(["" if row.get(c) is None else str(row[c]) for c in columns] for row in rows)]
    (folder / name).write_text("".join(",".join(line) + "\n" for line in lines))
    return folder / name


def write_json(folder, *records, name="result.json"):
    (folder / name).write_text("\n".join(map(json.dumps, records)))
    return folder / name
