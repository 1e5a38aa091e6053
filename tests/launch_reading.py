"""Reads a launch command back as its engine would, by the rules in that engine's source and docs."""

import json
import re
import shlex
from typing import NamedTuple

GIB = 2**30


class Parsed(NamedTuple):
    variables: dict
    words: list
    flags: dict  # each with the words that follow it

    def one(self, flag, default=None, as_type=str):
        return as_type(self.flags[flag][0]) if flag in self.flags else default

    def count(self, flag, default=1):
        return self.one(flag, default, int)

    def json(self, flag):
        return self.one(flag, {}, json.loads)

    def pairs(self, flag):
        return dict(pair.split("=", 1) for pair in self.flags.get(flag, ()))


def parsed(command):
    words, variables, flags = shlex.split(command), {}, {}
    while re.match(r"[A-Z_]+=", words[0]):
        name, value = words.pop(0).split("=", 1)
        variables[name] = value
    following = []
    for word in words:
        if word.startswith("--"):
            following = flags.setdefault(word, [])
        else:
            following.append(word)
    return Parsed(variables, words, flags)


class Started(NamedTuple):
    """One replica. Limits are for each attention group, and None is the engine's default."""

    role: str
    tp: int
    pp: int
    ep: int
    attention_dp: int
    nodes: int
    max_model_len: int
    max_num_seqs: int
    step_tokens: int | None
    cache: str | None
    speculative: str
    draft_tokens: int | None
    host_gib: float  # for each device


KV_ROLES = {"kv_producer": "prefill", "kv_consumer": "decode"}


def vllm(line):
    groups, pp = line.count("--data-parallel-size"), line.count("--pipeline-parallel-size")
    tp = line.count("--tensor-parallel-size") * groups
    drafting, transfer = line.json("--speculative-config"), line.json("--kv-transfer-config")
    host_gib = line.one("--kv-offloading-size", 0, float)
    assert not (host_gib and transfer), "the flag replaces the connector"
    if transfer.get("kv_connector") == "MultiConnector":
        transfer, offloading = transfer["kv_connector_extra_config"]["connectors"]
        host_gib = offloading["kv_connector_extra_config"]["cpu_bytes_to_use"] / GIB
    is_batched = line.one("--all2all-backend") == "deepep_low_latency"
    return Started(
        role=KV_ROLES.get(transfer.get("kv_role"), "both"),
        tp=tp,
        pp=pp,
        ep=tp if "--enable-expert-parallel" in line.flags else 1,
        attention_dp=groups,
        nodes=line.count("--nnodes"),
        max_model_len=line.count("--max-model-len"),
        max_num_seqs=line.count("--max-num-seqs"),
        step_tokens=line.count("--max-num-batched-tokens", 256 if is_batched else None),
        cache={"fp8": "fp8", "bfloat16": "bf16", None: None}[line.one("--kv-cache-dtype")],
        speculative=drafting.get("method", "none"),
        draft_tokens=drafting.get("num_speculative_tokens"),
        host_gib=host_gib / (tp // groups * pp),
    )


def sglang(line):
    tp, groups = line.count("--tp-size"), line.count("--attn-dp-size")
    drafts, chunk = line.count("--speculative-num-steps", None), line.count("--chunked-prefill-size", None)
    role = line.one("--disaggregation-mode", "both")
    if drafts:
        assert (line.count("--speculative-eagle-topk"), line.count("--speculative-num-draft-tokens")) == (1, drafts + 1)
    assert chunk or groups == 1 or role == "decode", "the default would be divided by the groups"
    return Started(
        role=role,
        tp=tp,
        pp=line.count("--pp-size"),
        ep=tp if "--moe-a2a-backend" in line.flags else line.count("--ep-size"),
        attention_dp=groups,
        nodes=line.count("--nnodes"),
        max_model_len=line.count("--context-length"),
        max_num_seqs=line.count("--max-running-requests") // groups,
        step_tokens=chunk and chunk // groups,
        cache={"fp8_e4m3": "fp8", "bf16": "bf16", None: None}[line.one("--kv-cache-dtype")],
        speculative={"NEXTN": "mtp", "EAGLE3": "eagle3", None: "none"}[line.one("--speculative-algorithm")],
        draft_tokens=drafts,
        host_gib=line.count("--hicache-size", 0) * 1e9 / GIB,
    )


def trtllm(line):
    tp, settings = line.count("--tp_size"), line.pairs("--set")
    assert "--enable_chunked_prefill" in line.flags
    return Started(
        role="pooled" if "cache_transceiver_config.backend" in settings else "both",  # the router says which
        tp=tp,
        pp=line.count("--pp_size"),
        ep=line.count("--ep_size"),
        attention_dp=tp if "--enable_attention_dp" in line.flags else 1,
        nodes=line.count("--nodes"),
        max_model_len=line.count("--max_seq_len"),
        max_num_seqs=line.count("--max_batch_size"),
        step_tokens=line.count("--max_num_tokens", None),
        cache=line.one("--kv_cache_dtype"),
        speculative=settings.get("speculative_config.decoding_type", "none").lower(),
        draft_tokens=int(settings.get("speculative_config.max_draft_len", 0)) or None,
        host_gib=int(settings.get("kv_cache_config.host_cache_size", 0)) / GIB,
    )


def atom(line):
    tp = line.count("--tensor-parallel-size")
    return Started(
        role=KV_ROLES.get(line.json("--kv-transfer-config").get("kv_role"), "both"),
        tp=tp,
        pp=line.count("--pipeline-parallel-size"),
        ep=tp if "--enable-expert-parallel" in line.flags else 1,
        attention_dp=tp if "--enable-dp-attention" in line.flags else 1,
        nodes=1,
        max_model_len=line.count("--max-model-len"),
        max_num_seqs=line.count("--max-num-seqs"),
        step_tokens=line.count("--max-num-batched-tokens", None),
        cache=line.one("--kv-cache-dtype"),
        speculative=line.one("--method", "none"),
        draft_tokens=line.count("--num-speculative-tokens", None),
        host_gib=0,
    )


def started(engine, command):
    return {"vllm": vllm, "sglang": sglang, "trtllm": trtllm, "atom": atom}[engine](parsed(command))
