"""Findings and their words are joined by name, so no type checker can see a slip between them."""

import ast
import inspect
from importlib import import_module
from pathlib import Path
from string import Formatter

import gpusel
from gpusel.render.wording import worded
from gpusel.specs.finding import Finding

SOURCE = Path(gpusel.__file__).parent


def findings_in_source():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Finding":
                code = node.args[0]
                if isinstance(code, ast.Constant):
                    yield code.value, {keyword.arg for keyword in node.keywords}


def values_taken(code):
    topic, name = code.split(".")
    module = import_module(f"gpusel.render.wording.{topic}")
    if name not in module.SENTENCES:
        return set(inspect.signature(getattr(module, name)).parameters)
    fields = (field for _, field, _, _ in Formatter().parse(module.SENTENCES[name]))
    return {field.partition(".")[0] for field in fields if field}


def test_every_finding_has_words_that_take_its_values():
    findings = list(findings_in_source())
    assert len(findings) > 100
    assert [(code, values) for code, values in findings if values != values_taken(code)] == []


def test_every_template_has_a_finding():
    codes = {code for code, _ in findings_in_source()}
    topics = [path.stem for path in (SOURCE / "render" / "wording").glob("[a-z]*.py")]
    templates = {
        f"{topic}.{name}"
        for topic in topics
        for name in getattr(import_module(f"gpusel.render.wording.{topic}"), "SENTENCES", ())
    }
    assert templates - codes == set()


def test_a_users_text_is_never_read_as_a_template():
    assert worded(Finding("serving.from_catalog", text="{text:dollars} {0}")) == "{text:dollars} {0}"
