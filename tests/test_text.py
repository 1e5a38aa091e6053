import pickle

from gpusel.text import Note, listed, merged


def test_a_long_list_counts_the_rest():
    assert [listed("abcde"[:n], most=2) for n in (1, 3, 5)] == ["a", "a, b and c", "a, b and 3 others"]


def test_remarks_are_said_once_and_can_be_narrowed():
    found = [("a", "slow"), ("b", "slow"), *((gpu, Note.about("no checkpoint", topic="launch")) for gpu in "abc")]
    some, everyone = merged(found, everyone=3)
    assert (some, everyone, everyone.topic) == ("a, b: slow.", "No checkpoint.", "launch")
    assert (some.only_for(["b"]), some.only_for(["c"]), everyone.only_for(["c"])) == ("b: slow.", None, everyone)
    assert pickle.loads(pickle.dumps(some)).gpus == ("a", "b")
