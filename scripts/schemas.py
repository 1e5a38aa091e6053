"""Writes the JSON Schemas of plan and catalog files. With --check, fails if those in schemas/ are out of date.

They check keys and kinds of value. Ranges, names and figures that contradict each other are left to gpusel.
"""

import inspect
import json
import re
import sys
from pathlib import Path
from typing import get_args

from gpusel.api.options.money import PerGpu
from gpusel.api.options.option import Files, Gpus, Loads, Names
from gpusel.api.plan import plan
from gpusel.api.plan_settings import FILE_OPTIONS, TASK_SPELLINGS
from gpusel.catalog.choices import ENGINE_SPELLINGS, PRECISION_SPELLINGS
from gpusel.catalog.plan_file import LONGEST_NAME, MAX_WORKLOADS, OTHER_SPELLINGS, PLAN_VERSION
from gpusel.catalog.quotes import COLUMNS
from gpusel.catalog.user_catalog import CATALOG_VERSION, MAX_ENTRIES
from gpusel.specs.gpu import GPU, Rate
from gpusel.specs.model import Model
from gpusel.specs.rule import PLATFORM_OF

FOLDER = Path(__file__).resolve().parents[1] / "schemas"
DRAFT = "http://json-schema.org/draft-07/schema#"  # the one that editors support best

TEXT = {"type": "string"}
# 8k, 50%, $2.10, 1e9, 4.8 TB/s
FIGURE = {"type": ["number", "string"], "pattern": r"^(US)?\$? ?[-+]?[0-9.][0-9.,_]*([eE][-+]?[0-9]+)? ?[A-Za-z%/ ]*$"}
SPELLINGS = [*TASK_SPELLINGS, *ENGINE_SPELLINGS, *PRECISION_SPELLINGS, *PLATFORM_OF, "none"]


def ref(name):
    return {"$ref": f"#/definitions/{name}"}


def one_or_many(item):
    return {"anyOf": [item, {"type": "array", "items": item}]}


def keys(properties, **more):
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def accepts(word, value):
    try:
        word.parse(value)
    except ValueError:
        return False
    return True


def any_case(choices):
    letters = "|".join(re.sub("[a-z]", lambda m: f"[{m[0]}{m[0].upper()}]", choice) for choice in choices)
    return {"anyOf": [{"enum": list(choices)}, {"type": "string", "pattern": f"^({letters})$"}]}


def values_of(word, annotation):
    """From the keyword's type, and from what the word's own parser accepts."""
    if not word.metavar:
        return {"anyOf": [{"type": "boolean"}, any_case(["true", "false", "yes", "no", "on", "off"])]}
    if annotation == PerGpu | None:
        by_gpu = {"type": "object", "additionalProperties": ref("figure")}
        return one_or_many({"anyOf": [by_gpu, {"type": "string", "pattern": "="}, ref("figure")]})
    if annotation in (Gpus | None, Names | None, Files | None):
        return one_or_many(TEXT)
    if annotation == Loads | None:
        return {"anyOf": [TEXT, {"type": "array", "items": ref("figure")}]}
    if word.is_path:
        return TEXT
    if annotation == str | None:
        named = [*re.findall(r"[a-z][\w-]*", word.help.lower()), *SPELLINGS]
        return any_case(dict.fromkeys(name for name in named if accepts(word, name)))
    return {"anyOf": [ref("figure"), *[{"const": "none"}] * accepts(word, "none")]}


def plan_schema():
    types = {name: each.annotation for name, each in inspect.signature(plan).parameters.items()}
    words = {
        name: {"description": word.help, **values_of(word, types.get(name, str | None))}
        | ({} if word.default is None else {"default": word.default})
        for name, word in sorted(FILE_OPTIONS.items())
    }
    spelt = {name: name for name in words} | {name.replace("_", "-"): name for name in words} | OTHER_SPELLINGS
    settings = {"name": {"type": ["string", "number"], "maxLength": LONGEST_NAME}, "description": TEXT}
    settings |= {key: ref(name) for key, name in spelt.items()}
    workloads = [
        {
            "type": "object",
            "additionalProperties": {"anyOf": [ref("workload"), {"type": "null"}]},
            "minProperties": 1,
            "maxProperties": MAX_WORKLOADS,
        },
        {
            "type": "array",
            "items": {"allOf": [ref("workload")], "required": ["name"]},
            "minItems": 1,
            "maxItems": MAX_WORKLOADS,
        },
    ]
    return {
        "$schema": DRAFT,
        "title": "gpusel plan",
        "description": "Settings at the top are shared by the workloads. Without `workloads`, the file is one.",
        **keys({"version": {"const": PLAN_VERSION}, "workloads": {"anyOf": workloads}, **settings}),
        "definitions": {"figure": FIGURE, "workload": keys(settings), **words},
    }


def as_typed(part):
    """pydantic describes the parsed value; a file may also hold a number as text. Its hints for OpenAPI go."""
    if isinstance(part, list):
        return [as_typed(each) for each in part]
    if not isinstance(part, dict):
        return part
    found = {}
    for key, value in part.items():
        if key in ("properties", "$defs"):
            found[key] = {name: as_typed(each) for name, each in value.items()}
        elif key not in ("title", "discriminator"):
            found[{"oneOf": "anyOf", "prefixItems": "items"}.get(key, key)] = as_typed(value)
    if found.get("type") in ("number", "integer"):
        found |= {"type": [found["type"], "string"], "pattern": FIGURE["pattern"]}
    elif "\\P" in found.get("pattern", ""):
        del found["pattern"]  # Unicode classes are not in every validator's regular expressions
    return found


def entry(spec):
    """No key is required, since an entry may only change a built-in one."""
    schema = as_typed(spec.model_json_schema(ref_template="#/definitions/{model}"))
    base = {"description": "The entry to start from: a built-in one, or one above.", **TEXT}
    properties = {"base": base, **schema["properties"], "aliases": one_or_many(TEXT)}
    return keys(properties), schema.get("$defs", {})


def catalog_schema():
    (gpu, _), (model, parts) = entry(GPU), entry(Model)
    rates = [*get_args(Rate), "fp16"]
    for name in ("dense_tflops", "measured_tflops", "vendor_measured_tflops"):
        gpu["properties"][name] |= {
            "propertyNames": {"enum": [*rates, *map(str.upper, rates)]},
            "additionalProperties": {"anyOf": [ref("figure"), {"type": "null"}]},
        }
    quote = keys({key: {} for column, others in COLUMNS.items() for key in (column, *others)})
    prices = [
        {"type": "object", "additionalProperties": one_or_many({"anyOf": [ref("figure"), ref("quote")]})},
        {"type": "array", "items": ref("quote")},
        {"type": "null"},
    ]
    sections = {
        f"{name}s": {"type": ["object", "null"], "additionalProperties": ref(name), "maxProperties": MAX_ENTRIES}
        for name in ("gpu", "model")
    }
    return {
        "$schema": DRAFT,
        "title": "gpusel catalog",
        "description": "Your own GPUs, models and prices, or changes to the built-in ones.",
        **keys({"version": {"const": CATALOG_VERSION}, **sections, "prices": {"anyOf": prices}}),
        "definitions": {"figure": FIGURE, "gpu": gpu, "model": model, "quote": quote, **parts},
    }


def main(check):
    stale = []
    for name, schema in (("plan", plan_schema()), ("catalog", catalog_schema())):
        path, text = FOLDER / f"{name}.schema.json", json.dumps(schema, indent=1) + "\n"
        if not check:
            FOLDER.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        elif not path.is_file() or path.read_text(encoding="utf-8") != text:
            stale.append(path.name)
    return f"Out of date: {', '.join(stale)}. Run python scripts/schemas.py." if stale else None


if __name__ == "__main__":
    sys.exit(main(check="--check" in sys.argv[1:]))
