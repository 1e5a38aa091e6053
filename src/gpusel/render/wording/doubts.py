"""Why a range is wider than usual."""

SENTENCES = {
    "busy_experts": "no model with experts is measured past {requests} requests at once",
    "long_input": "nothing is measured beyond {tokens:,} input tokens",
    "attention_dominates": "at this length attention, which little else tests, dominates",
    "prefix_hits": "no measurement covers prefix-cache hits",
    "own_gpu": "this GPU's figures are your own",
    "gpu": "this GPU is unmeasured",
    "architecture": "no GPU of its architecture is measured",
    "old_software": "its evidence is from software of 2024, so today's is probably faster",
    "on_architecture": "{what} is unmeasured on its architecture",
    "model": "this model is unmeasured",
    "inferred": "this model's layers are inferred from its tensors",
    "layers": "no model with {features:or} layers is measured",
    "model_on_architecture": "this type of model is unmeasured on its architecture",
    "pipeline": "only one published run has pipeline stages, so they are taken to be 10% slower",
    "nodes": "no measurement on its architecture spans several nodes",
    "network_tp": "TP over several nodes depends on the network",
    "eagle": "no measurement covers EAGLE-3, and the size of its draft layer is assumed",
    "pcie": "TP over PCIe depends on the host",
    "thin_vendor": (
        "the evidence for {vendor} is thin: {runs} of {all_runs} published runs, {tuned} of them tuned by the "
        "vendor or for a contest"
    ),
    "training_architecture": "no published training run is on this architecture",
    "training_gpu": "no published training run is on this GPU, only on others of its architecture",
    "framework": "no published run uses {framework} on this architecture",
    "borrowed_framework": "no published run uses {framework}, so its speed is that of {other}",
    "training_links": "no published run has links like these between its GPUs",
    "cluster_size": "this vendor's largest published run has {gpu_count:,} GPUs",
    "method": "no published run uses {method}",
    "expert_adapters": "no published run trains adapters on experts",
    "seq_len": "published runs have sequences of {shortest:,} to {longest:,} tokens",
    "small_model": "no published run has so few active parameters",
    "training_sparse": "no published run has sparse attention",
    "training_recurrent": "few published runs have recurrent layers",
}
_SOFTWARE = {
    "speculation": "speculative decoding",
    "attention-dp": "data-parallel attention",
    "disaggregation": "disaggregation",
    "exchange": "an all-to-all between experts",
    "network-exchange": "an all-to-all across nodes",
    "gather": "data-parallel attention without EP",
    "network-gather": "data-parallel attention across nodes without EP",
}


def technique(software: str, has_experts: bool, slower: float) -> str:
    where = "on its architecture" if has_experts else "for a dense model on its architecture"
    return f"{_SOFTWARE[software]} is unmeasured {where}, and so is taken to run {slower:.0%} slower"
