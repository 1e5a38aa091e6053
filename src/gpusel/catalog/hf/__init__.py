"""Hugging Face configs, read without transformers and without running anything that they name."""

from gpusel.catalog.hf.hub import read_hub
from gpusel.catalog.hf.local import read_config

__all__ = ["read_config", "read_hub"]
