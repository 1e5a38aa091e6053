"""What a JSON result says of its set-up under our own names: from vLLM's `--metadata`, or keys that a user added."""

from gpusel.catalog.results.records import Record
from gpusel.catalog.results.result import (
    DEPLOYMENT_PARSERS,
    LIMITS,
    NAMES,
    OPTIONAL_LENGTHS,
    Result,
    degree,
    requests,
    tokens,
)
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest

_OTHER_LAYOUT_KEYS = {"tp": "tensor_parallel_size", "pp": "pipeline_parallel_size", "gpu_count": "num_gpus"}


def with_stated(result: Result, record: Record, implied: dict[str, object] | None = None) -> Result:
    """Stated keys come before what the tool itself saved. `implied` has the latter under the deployment's keys."""
    names = {name: text for name in NAMES if (text := record.text(name))}
    layout = {
        key: record.get(key, degree) or record.get(_OTHER_LAYOUT_KEYS.get(key, key), degree) or saved
        for key, saved in result.layout._asdict().items()
    }
    deployment = {key: record.get(key, parse) or (implied or {}).get(key) for key, parse in DEPLOYMENT_PARSERS.items()}
    lengths = {key: value for key in OPTIONAL_LENGTHS if (value := record.get(key, tokens))}
    return result._replace(
        names={**result.names, **names},
        layout=LayoutRequest(**layout),
        lengths=result.lengths._replace(**lengths),
        deployment=DeploymentRequest.of(deployment),
        limits={key: limit for key in LIMITS if (limit := record.get(key, requests))},
    )
