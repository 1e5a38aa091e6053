import pickle

import pytest

from gpusel.render.wording.notes import merged
from gpusel.specs.finding import Finding, Remark
from gpusel.text import listed, sentence


def test_a_long_list_counts_the_rest():
    assert [listed("abcde"[:n], most=2) for n in (1, 3, 5)] == ["a", "a, b and c", "a, b and 3 others"]


def test_remarks_are_said_once_and_can_be_narrowed():
    slow = Finding("serving.from_catalog", text="slow")
    launch = Finding("launch.needs_checkpoint", precision="fp8", placeholder="X")
    some, everyone = merged([Remark("a", slow), Remark("b", slow), *(Remark(gpu, launch) for gpu in "abc")], 3)
    assert (some, everyone[:18], everyone.topic) == ("a, b: slow.", "The launch command", "launch")
    assert (some.only_for(["b"]), some.only_for(["c"]), everyone.only_for(["c"])) == ("b: slow.", None, everyone)
    assert pickle.loads(pickle.dumps(some)).gpus == ("a", "b")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("it needs 8 GPUs", "It needs 8 GPUs."), ("vLLM refuses", "vLLM refuses."), ("mxfp4 runs", "mxfp4 runs.")],
)
def test_a_sentence_starts_with_a_capital_unless_with_a_name(text, expected):
    assert sentence(text) == expected
