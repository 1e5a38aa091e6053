"""Options that most commands share."""

from gpusel.api.options.option import Option, as_given, count, file_name, number, several
from gpusel.specs.deployment import NETWORK_GBIT_PER_S
from gpusel.text import quoted

MAX_GPUS = 1_000_000


def _vendor(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} is not a vendor; use nvidia or amd")
    return value.strip().lower()


COMMON = {
    "model": Option("Catalog name, config.json or its folder, or Hugging Face id.", "MODEL", as_given, is_path=True),
    "gpu": Option(
        "Id or alias; repeatable. Left out, the whole catalog.",
        "GPU",
        several(as_given, commas=True),
        None,
        True,
    ),
    "vendor": Option("Only this vendor's GPUs: nvidia or amd.", "NAME", several(_vendor, commas=True), None, True),
    "catalog": Option(
        "A YAML file of your own GPUs, models and prices. Left out, GPUSEL_CATALOG.",
        "FILE",
        file_name,
        is_path=True,
    ),
    "gpu_count": Option("Cards to use.", "N", count(MAX_GPUS)),
    "tp": Option("Tensor-parallel devices.", "N", count(256)),
    "pp": Option("Pipeline stages.", "N", count(256)),
    "ep": Option("Expert-parallel devices.", "N", count(1024)),
    "network_gbit_per_s": Option(
        "Each GPU's network bandwidth to other nodes.", "RATE", number(1, 12800, "Gbit/s"), NETWORK_GBIT_PER_S
    ),
}
