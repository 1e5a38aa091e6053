from gpusel import get_gpu
from gpusel.catalog.gpus import built_in_gpu_names


def on_sale():
    """The ids that "the whole catalog" means where GPUs are ranked."""
    return {name for name in built_in_gpu_names() if get_gpu(name).status != "announced"}
