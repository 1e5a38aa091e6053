import re

from hypothesis import given, settings
from hypothesis import strategies as st

from gpusel.catalog.hf.regex import Budget, Regex

ATOMS = st.sampled_from(["a", "b", r"\.", ".", ".*", ".+", r"\d", r"\D", "[a-b]", "[^a1]", "$", "^", "(?<!a)"])
SHAPES = ["{}{}", "({}|{})", "({})*{}", "({})+?{}", "({}){{2,3}}{}", "({})?{}", "(?!{}){}", "(?={}){}"]
PATTERNS = st.recursive(ATOMS, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=6)


@settings(max_examples=150)
@given(PATTERNS, st.lists(st.text("ab.1", max_size=6), min_size=5, max_size=5))
def test_it_agrees_with_the_standard_library(pattern, texts):
    regex = Regex(pattern, Budget())
    assert [regex.match(text) for text in texts] == [bool(re.match(pattern, text)) for text in texts]
