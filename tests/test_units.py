import pytest

from gpusel.text import rounded
from gpusel.units import parse_count, parse_length, parse_number, parse_share, parse_usd


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse_length, "8k", 8192),
        (parse_length, "1M", 1048576),
        (parse_length, "1,024", 1024),
        (parse_length, "010", 10),
        (parse_count, "8k", 8000),
        (parse_count, "1e9", 10**9),
        (parse_count, "1.1B", 1_100_000_000),
        (parse_count, "15T", 15 * 10**12),
        (parse_count, 8.0, 8),
        (parse_number, " 2.5 ", 2.5),
        (parse_share, "50%", 0.5),
        (parse_share, "0.5", 0.5),
        (parse_usd, "$2.10", 2.1),
        (parse_usd, "3M USD", 3e6),
        (parse_usd, "$1,200,000", 1.2e6),
    ],
)
def test_numbers_as_people_type_them(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_usd, "2,10", "ambiguous"),
        (parse_usd, "2,100", "ambiguous"),
        (parse_usd, "€2.10", "US dollars"),
        (parse_share, "50", "50%"),
        (parse_count, "2.5", "whole"),
        (parse_count, True, "not a number"),
        (parse_count, "1:30", "not a number"),
        (parse_number, "nan", "not a number"),
        (parse_number, float("inf"), "not a number"),
        (parse_number, "1e999", "not a number"),
        pytest.param(parse_number, 10**5000, "not a number", id="huge"),
        (parse_length, "8GB", "not a number"),
    ],
)
def test_what_is_refused_says_why(parse, text, cause):
    with pytest.raises(ValueError, match=cause):
        parse(text)


def test_rounding_to_significant_digits():
    assert [rounded(value, 2) for value in (12345, 0.04567, 9.96, 1.0)] == ["12,000", "0.046", "10", "1.0"]
