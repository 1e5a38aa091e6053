"""Each command, read by its engine's rules, is the deployment in its row."""

import os
import shutil
import subprocess

import pytest
import yaml
from launch_reading import parsed, started

from gpusel import fit, get_gpu, get_model, recommend
from gpusel.render.terminal import as_text
from gpusel.render.wording.launch import launch_blocks

GPU_OF = {"vllm": "h200", "sglang": "h200", "trtllm": "b200", "atom": "mi355x"}
ONE_POOL = {"avoid": "disaggregation"}
GROUPS = {"model": "deepseek-r1", "tp": 8, "pp": 1, "ep": 8, "attention_dp": 8}
WIDE = GROUPS | {"tp": 24, "ep": 24, "attention_dp": 24}
POOLS = {"model": "llama-70b", "tp": 4, "pp": 1, "prefill_tp": 2, "requests_per_s": 15}
DEPLOYMENTS = {
    "plain": {"model": "llama-70b", "tp": 4, "pp": 1, "requests_per_s": 20} | ONE_POOL,
    "pipeline": {"model": "llama-70b", "tp": 2, "pp": 2, "kv_precision": "fp8", "max_tpot_ms": 100} | ONE_POOL,
    "groups": GROUPS | {"draft_tokens": 2} | ONE_POOL,
    "eagle": {"model": "llama-70b", "tp": 2, "pp": 1, "speculative": "eagle3"} | ONE_POOL,
    "nodes": WIDE | {"requests_per_s": 30, "speculative": "none"} | ONE_POOL,
    "pools": POOLS,
    "wide pools": WIDE | {"prefill_tp": 8, "requests_per_s": 100, "draft_tokens": 3},
}


def ask(engine="vllm", **options):
    return recommend(**{"gpu": GPU_OF[engine], "engine": engine} | options)


def row_of(engine="vllm", **options):
    return ask(engine, **options).rows[0]


def only(engine="vllm", **options):
    return started(engine, row_of(engine, **ONE_POOL | options).command)


@pytest.mark.parametrize("name", DEPLOYMENTS)
@pytest.mark.parametrize("engine", GPU_OF)
def test_a_command_reads_back_as_its_row(engine, name):
    answer = ask(engine, **DEPLOYMENTS[name])
    row = answer.rows[0]
    expected = {"both": (row.replicas, row.tp, row.pp, row.ep, row.attention_dp)}
    if row.prefill_tp:
        prefill = (row.prefill_replicas, row.prefill_tp, 1, row.prefill_ep, row.prefill_attention_dp)
        expected = {"prefill": prefill, "decode": expected["both"]}
    pools = [launch for launch in row.commands if launch.role in expected]
    assert [launch.role for launch in pools] == list(expected)

    devices = 0
    for launch in pools:
        server = started(engine, launch.command)
        assert (launch.count, server.tp, server.pp, server.ep, server.attention_dp) == expected[launch.role]
        assert server.role == ("pooled" if engine == "trtllm" and row.prefill_tp else launch.role)
        assert (server.speculative, server.draft_tokens) == (row.speculative, row.draft_tokens)
        assert (server.cache or "bf16") == answer.assumptions["kv_precision"]
        assert 2048 < server.max_model_len <= get_model(DEPLOYMENTS[name]["model"]).max_context
        if launch.role != "prefill":
            assert server.max_num_seqs * server.attention_dp >= row.concurrency
            assert server.max_num_seqs * (1 + (row.draft_tokens or 0)) <= (server.step_tokens or 8192)
        if engine != "atom":
            assert server.nodes == -(-server.tp * server.pp // 8)
        devices += launch.count * server.tp * server.pp
    assert row.gpu_count - 8 < devices <= row.gpu_count  # some are rented by the node
    assert all(launch.command in row.command.split("\n") for launch in row.commands)
    assert ("router" in [launch.role for launch in row.commands]) == bool(row.prefill_tp)


def test_sglang_divides_its_limits_by_the_groups():
    row = row_of("sglang", **GROUPS, avoid=["speculation", "disaggregation"])
    line = parsed(row.command)
    assert row.concurrency <= line.count("--max-running-requests") < row.concurrency + 8
    assert line.count("--chunked-prefill-size") == 8 * 8192


@pytest.mark.parametrize("engine", GPU_OF)
def test_limits_that_the_user_gave_are_kept(engine):
    server = only(engine, **GROUPS, max_num_seqs=12, max_num_batched_tokens=4096, context=9000, max_tpot_ms=200)
    assert (server.max_num_seqs, server.step_tokens, server.max_model_len) == (12, 4096, 9000)


def test_only_vllm_holds_a_pipeline_to_one_steps_tokens():
    options = {"model": "llama-8b", "tp": 1, "pp": 2, "input_tokens": 8, "max_num_batched_tokens": 64}
    assert (only(**options).max_num_seqs, only("sglang", **options).max_num_seqs) == (64, 128)


def test_simulated_tails_are_not_cut_by_a_tighter_limit():
    options = {"model": "llama-70b", "tp": 4, "pp": 1, "requests_per_s": 3, "max_tpot_ms": 22}
    holds = fit("llama-70b", gpu="h200", tp=4, context=2048).rows[0].max_concurrency
    assert only(**options).max_num_seqs < holds <= only(**options, percentile=99).max_num_seqs


def test_a_hybrid_model_gets_no_more_requests_than_it_has_blocks():
    answer = ask(model="qwen3.5-27b", gpu="h100", tp=1, pp=1, max_num_seqs=1024, avoid="all")
    room_gib = answer._advice.memory_rows()[0].kv_cache_gib
    # A block holds the states of 16 layers, each of 48 heads x 128 x 128 in FP32.
    blocks = room_gib * 2**30 / (16 * 48 * 128 * 128 * 4)
    assert answer.rows[0].concurrency <= started("vllm", answer.rows[0].command).max_num_seqs <= blocks < 1024


@pytest.mark.parametrize(
    ("engine", "gpu", "context", "variables"),
    [
        ("vllm", "mi300x", None, ["VLLM_ROCM_USE_AITER"]),
        ("sglang", "mi355x", 8192, ["SGLANG_USE_AITER"]),
        ("sglang", "mi355x", None, ["SGLANG_USE_AITER", "SGLANG_AITER_HONOR_EXPLICIT_MEM_FRACTION"]),
        ("vllm", "mi250", None, []),
        ("sglang", "h200", None, []),
    ],
)
def test_rocm_switches(engine, gpu, context, variables):
    command = row_of(engine, model="llama-8b", gpu=gpu, context=context, avoid="all").command
    assert parsed(command).variables == dict.fromkeys(variables, "1")


def test_the_context_is_as_much_of_the_models_limit_as_the_cache_holds():
    assert only(model="llama-8b").max_model_len == 131_072
    small = {"model": "llama-8b", "gpu": "l4", "tp": 1, "pp": 1}
    longest = fit(**small).rows[0].max_context
    # 1.5 GiB is kept against our error, and a token takes 32 layers x 8 heads x 2 x 128 x 2 bytes.
    surely = longest - 1.5 * 2**30 / 131_072
    assert surely - 1024 < only(**small, max_tpot_ms=200).max_model_len <= surely


def test_a_cache_that_holds_little_more_than_the_mean_request_is_pointed_out():
    small = {"model": "llama-8b", "gpu": "l4", "tp": 1, "pp": 1, "max_tpot_ms": 200, "avoid": "all"}
    assert "refuses requests over" in " ".join(ask(**small, input_tokens=16_000).notes)
    assert "refuses requests over" not in " ".join(ask(**small).notes)


@pytest.mark.parametrize("engine", GPU_OF)
def test_every_engines_memory_flag_gives_the_priced_cache(engine):
    answer = ask(engine, model="llama-70b", tp=2, pp=1, memory_utilization=0.88, avoid="all")
    line, memory = parsed(answer.rows[0].command), answer._advice.memory_rows()[0]
    total, weights, overhead = get_gpu(GPU_OF[engine]).usable_memory_gib, memory.weights_gib, memory.overhead_gib
    if engine == "sglang":
        cache = line.one("--mem-fraction-static", as_type=float) * total - weights
    elif engine == "trtllm":
        cache = line.one("--free_gpu_memory_fraction", as_type=float) * (total - weights - overhead)
    else:
        cache = line.one("--gpu-memory-utilization", as_type=float) * total - weights - overhead
    assert cache == pytest.approx(0.88 * total - weights - overhead, abs=0.1)


def test_the_memory_left_unused_is_owned_up_to():
    options = {"model": "llama-70b", "precision": "fp8", "tp": 1, "pp": 1, "avoid": "all"}
    # 8% of 139.8 GiB, over the 58.8 GiB of room.
    assert any("our own cautious choice" in note and "up to 19%" in note for note in ask(**options).notes)
    assert not any("cautious" in note for note in ask(**options, memory_utilization=0.9).notes)


@pytest.mark.parametrize(
    ("engine", "named", "launched"), [("vllm", {"ep": 2}, (8, 8)), ("trtllm", {"attention_dp": 2}, (8, 8))]
)
def test_a_degree_that_is_only_a_switch_is_never_chosen_and_is_flagged_when_named(engine, named, launched):
    row = row_of(engine, **GROUPS | named | ONE_POOL)
    server = started(engine, row.command)
    assert (server.ep, server.attention_dp) == launched
    assert any("would run it as TP8 EP8 DPA8" in reason for reason in row.reasons)
    for rate in (1, 300):
        free = row_of(engine, model="qwen3-235b-a22b", requests_per_s=rate)
        assert getattr(free, *named) in (1, free.tp)


@pytest.mark.parametrize(("engine", "head"), [("vllm", "--master-addr"), ("sglang", "--dist-init-addr")])
@pytest.mark.parametrize(("pp", "rank"), [(2, "1"), (4, "$NODE_RANK")])
def test_each_node_has_its_command(engine, head, pp, rank):
    row = row_of(engine, model="llama-405b", tp=8, pp=pp, requests_per_s=20, max_tpot_ms=200, **ONE_POOL)
    first, others = row.commands
    assert (others.role, others.count) == ("both-other-nodes", row.replicas * (pp - 1))
    first, others = parsed(first.command), parsed(others.command)
    assert first.count("--nnodes") == pp and first.one(head).startswith("$HEAD_IP")
    changes = {"--node-rank": [rank]} | ({"--headless": []} if engine == "vllm" else {})
    assert first.one("--node-rank") == "0" and others.flags == first.flags | changes
    shown = " ".join(as_text(launch_blocks(row.commands)).split())
    assert shown.count("--nnodes") == 1 and "HEAD_IP is the replica's first node" in shown


def test_nodes_take_equal_parts():
    row = row_of(model="llama-70b", tp=4, pp=3, max_tpot_ms=200, **ONE_POOL)
    assert started("vllm", row.commands[0].command).nodes == 3
    assert any("over 3 nodes" in reason for reason in row.reasons)


def test_experts_that_do_not_divide_get_copies_and_an_exchange():
    options = DEPLOYMENTS["nodes"]
    line = parsed(row_of("sglang", **options).commands[0].command)
    assert (256 + line.count("--ep-num-redundant-experts")) == 11 * 24
    assert line.one("--moe-a2a-backend") == "deepep"
    buffer = int(line.variables.get("SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK", 128))
    assert buffer >= line.count("--max-running-requests") / 24
    line = parsed(row_of("sglang", **options, gpu="mi355x").commands[0].command)
    assert line.variables["SGLANG_MORI_NUM_MAX_DISPATCH_TOKENS_PER_RANK"] == "16384"
    assert "--enable-eplb" in parsed(row_of(**options).commands[0].command).flags


def test_what_could_not_be_confirmed_is_said():
    reasons = " ".join(row_of("atom", **DEPLOYMENTS["nodes"]).reasons)
    assert "lacks ATOM's flags for joining several nodes" in reasons
    reasons = " ".join(row_of("trtllm", **DEPLOYMENTS["nodes"]).reasons)
    assert "flags for joining several nodes could not be confirmed" in reasons


def test_tensorrt_captures_graphs_for_the_whole_batch():
    line = parsed(row_of("trtllm", model="llama-8b", avoid="all").command)
    assert int(line.pairs("--set")["cuda_graph_config.max_batch_size"]) == line.count("--max_batch_size") > 128


@pytest.mark.parametrize("model", ["kimi-k2.5", "minimax-m2.7", "deepseek-v4-flash", "deepseek-r1"])
def test_remote_code_is_left_to_the_user(model):
    answer = ask(model=model, gpu="b200", avoid="all")
    assert "trust" not in answer.rows[0].command
    assert ("--trust-remote-code" in " ".join(answer.notes)) == (model != "deepseek-r1")


@pytest.mark.parametrize("engine", ["vllm", "sglang", "atom"])
def test_a_16_bit_cache_is_stated_where_the_engine_might_pick_fp8(engine):
    declares = get_model("llama-8b").replace(kv_precision="fp8")
    assert only(engine, model=declares, kv_precision="bf16").cache == "bf16"
    assert only(engine, model="llama-8b", precision="fp8").cache == "bf16"  # the checkpoint is yet to be chosen
    assert only(engine, model="llama-8b").cache is None


def test_tensorrt_cannot_state_a_16_bit_cache():
    assert any("no flag for a 16-bit" in text for text in row_of("trtllm", model="llama-8b", precision="fp8").reasons)


@pytest.mark.parametrize("name", ["plain", "pools"])
@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm"])
def test_offload_is_for_each_device_of_the_pool_that_prefills(engine, name):
    row = row_of(engine, **DEPLOYMENTS[name], offload_gib=100, cached_input_tokens="50%", think_time_s=30)
    first, *decode = (started(engine, launch.command) for launch in row.commands[:2])
    assert first.host_gib == pytest.approx(100, abs=1)
    assert not any(server.host_gib for server in decode)


def test_sglang_drafts_in_a_pipeline_only_when_told():
    row = row_of("sglang", **GROUPS | {"pp": 2, "ep": 1, "attention_dp": 1}, draft_tokens=1, **ONE_POOL)
    assert parsed(row.commands[0].command).variables == {"SGLANG_ENABLE_PP_SPEC": "1"}


def run_router(engine, rate, folder):
    """In a real shell, as it is printed, with programs that only show their arguments."""
    row = row_of(engine, **POOLS | {"requests_per_s": rate})
    hosts = {
        "prefill": [f"10.0.1.{n}:8000" for n in range(row.prefill_replicas)],
        "decode": [f"10.0.2.{n}:8000" for n in range(row.replicas)],
    }
    variables = {f"{role.upper()}_ALL": " ".join(names) for role, names in hosts.items()}
    variables |= {f"{role.upper()}_{n}": name for role, names in hosts.items() for n, name in enumerate(names, 1)}
    programs = ("vllm-router", "python", "atomesh", "trtllm-serve")
    stand_ins = "".join(f'{name}() {{ echo {name} "$@"; }}\n' for name in programs)
    printed = as_text([next(launch_blocks(row.commands[-1:]))]).partition("\n")[2]
    shell = [shutil.which("bash"), "-uec", stand_ins + printed]
    return hosts, parsed(subprocess.check_output(shell, env=variables | {"PATH": os.defpath}, cwd=folder, text=True))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("rate", [15, 600])
@pytest.mark.parametrize("engine", GPU_OF)
def test_the_router_names_every_replica(engine, rate, tmp_path):
    hosts, line = run_router(engine, rate, tmp_path)
    if engine == "trtllm":
        config = yaml.safe_load((tmp_path / line.words[-1]).read_text())
        for key, role in (("context_servers", "prefill"), ("generation_servers", "decode")):
            assert config[key] == {"num_instances": len(hosts[role]), "urls": hosts[role]}
    else:
        for role, names in hosts.items():
            assert line.flags[f"--{role}"] == [f"http://{name}" for name in names]
