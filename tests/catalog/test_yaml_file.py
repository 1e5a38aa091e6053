import pytest

from gpusel import GpuselError
from gpusel.catalog.yaml_file import parse_yaml, read_yaml


def test_scalars_have_no_surprises():
    data = parse_yaml("a: 010\nb: 1:30\nc: 989e12\nd: no\ne: '8'\nf: 2026-08-22\ng:\nh: TRUE", "f").data
    assert data == {"a": 10, "b": "1:30", "c": 989e12, "d": "no", "e": "8", "f": "2026-08-22", "g": None, "h": True}


def test_text_pasted_from_a_web_page():
    assert parse_yaml("```yaml\na:\n\xa0\xa0b:\xa01\n```\n", "f").data == {"a": {"b": 1}}


def test_anchors_and_merges():
    assert parse_yaml("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", "f").data["b"] == {"p": 1, "q": 3}


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: 'a' repeats the key on line 1"),
        ("a:\n\tb: 1", "line 2: .*tabs"),
        ("a: 1\n---\nb: 2", "second YAML document"),
        ("a: &x [*x]", "refers to nothing"),
        pytest.param("[" * 50, "deeper than the limit", id="deep"),
        pytest.param("[" * 100_000, "deeper than the limit|nesting depth", id="very deep"),
        pytest.param(BOMB, "aliases expanded", id="aliases"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(GpuselError, match=message):
        parse_yaml(text, "f")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_any_common_encoding_and_line_end(tmp_path, encoding):
    (tmp_path / "f").write_bytes("a: café\r\nb: 2\r\n".encode(encoding))
    assert read_yaml(tmp_path / "f").data == {"a": "café", "b": 2}


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "big").write_bytes(b"#" * (2 * 2**20 + 1))
    (tmp_path / "zip").write_bytes(b"PK\x03\x04\x00\x00")
    for name, message in {
        "big": "limit of 2 MiB",
        "zip": "not a text file",
        "gone": "no such file",
        ".": "directory",
    }.items():
        with pytest.raises(GpuselError, match=message):
            read_yaml(tmp_path / name)
