"""The ceiling by which the search leaves layouts untimed."""

import pytest

from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.catalog.models import built_in_model
from gpusel.engine.training.fastest import ceilings_of, rates_of
from gpusel.engine.training.layout import usual_batch
from gpusel.engine.training.options import screen
from gpusel.engine.training.space import search_space
from gpusel.evidence.training.platform import constants_of, platform_of
from gpusel.specs.training import Fixed, Job

FRAMEWORKS = ("megatron", "fsdp")


@pytest.mark.parametrize(("model", "method"), [("llama-3.1-8b", "full"), ("qwen3-30b-a3b", "lora")])
def test_no_layout_is_faster_than_its_ceiling(model, method):
    job = Job(built_in_model(model), method, "bf16", 16384)
    for gpu in map(built_in_gpu, built_in_gpu_names()):
        space = search_space(job, Fixed(), (2, 6, 8, 16, 24, 96, 2048), gpu.devices_per_node, usual_batch(job), True)
        platforms = [platform_of(gpu, framework, "bf16", 100) for framework in FRAMEWORKS]
        constants = [constants_of(gpu, framework) for framework in FRAMEWORKS]
        options = screen(space, Fixed(), platforms, usual_batch(job))
        assert options.fit
        assert (rates_of(options, constants) <= ceilings_of(space, options, constants) * (1 + 1e-9)).all()
