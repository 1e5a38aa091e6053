"""Which of a log's columns hold the time and the token counts. A nested key's title is its path, with points."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gpusel.catalog.csv_file import header_key
from gpusel.errors import GpuselError
from gpusel.text import listed, quoted

Rank = tuple[int, ...]  # the lower, the surer


class LogColumn(NamedTuple):
    number: int  # among the log's titles
    title: str


class LogColumns(NamedTuple):
    """Each has the columns with the best claim to it. Several must agree wherever they are filled."""

    time: list[LogColumn]
    date: list[LogColumn]  # beside times of day
    input_tokens: list[LogColumn]
    output_tokens: list[LogColumn]
    cached_tokens: list[LogColumn]
    cache_written_tokens: list[LogColumn]
    block_ids: list[LogColumn]
    model: list[LogColumn]
    requests: list[LogColumn]  # in each row, as a usage export has them

    @property
    def numbers(self) -> list[int]:
        return sorted({column.number for rivals in self for column in rivals})

    @property
    def missing(self) -> list[str]:
        required = {"timestamp_s": self.time, "input_tokens": self.input_tokens, "output_tokens": self.output_tokens}
        return [title for title, rivals in required.items() if not rivals]


_PREFIX = r"(?:.*usage(?:details|metadata)?|genai|llm|metrics|num(?:berof)?|n|total)?"
_TOKENS = r"tok(?:en)?s?(?:count|used)?"
_NOT_A_COUNT = re.compile(r"cost|price|usd|limit|max|audio|image")
_LONGEST_TITLE = 200


def _patterns(*spellings: str) -> list[re.Pattern[str]]:
    return [re.compile(f"{_PREFIX}(?:{spelling})") for spelling in spellings]


# From the surest to the least: a `length` may be in characters.
_INPUT = _patterns(
    rf"(?:input|prompt|context|request|prefill|in){_TOKENS}|{_TOKENS}(?:input|prompt|in)|promptevalcount",
    r"(?:input|prompt)(?:sequence|seq)?(?:len|lens|length)|isl|inputusage|usage(?:details)?input",
)
_OUTPUT = _patterns(
    rf"(?:output|completion|generated|generation|gen|response|decode|candidates|out){_TOKENS}"
    rf"|{_TOKENS}(?:output|completion|generated|out)|evalcount",
    r"(?:output|completion|response)(?:sequence|seq)?(?:len|lens|length)|osl|outputusage|usage(?:details)?output",
)
_CACHED = _patterns(
    rf"(?:input|prompt)?(?:{_TOKENS}details)?(?:cached|cacheread|cachehit)(?:input|prompt|content)?{_TOKENS}"
)
_CACHE_WRITTEN = _patterns(rf"(?:input|prompt)?cache(?:creation|write)(?:input)?{_TOKENS}")
_TOTAL = [re.compile(rf"total{_TOKENS}")]
_BLOCK_IDS = _patterns("hashids|blockhashes")

_DATE = re.compile("date|day")
_MODEL = re.compile(r"(?:genai|llm)?(?:request|response)?model(?:name|id)?")
_REQUESTS = re.compile(
    r"(?:n|num|total)?(?:ber)?(?:of)?(?:model|api)?(?:requests|calls)|(?:api)?(?:request|call)s?count|count"
)

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-zµμ]+|\d+")
_FILLERS = {"unix", "epoch", "utc", "gmt", "iso", "8601", "in", "at", "local", "relative", "rel", "of"}
_UNITS = {
    "ns": "ns nano nanos nanoseconds",
    "us": "us µs μs usec micros microseconds",
    "ms": "ms msec msecs millis milliseconds",
    "s": "s sec secs second seconds",
    "minutes": "min mins minutes",
    "hours": "h hours",
    "days": "days",
}
_UNIT_OF_WORD = {word: unit for unit, words in _UNITS.items() for word in words.split()}
_TIME = "(?:date)?(?:times?|timestamps?|ts|date)"
_OUR_TIME = re.compile("timestamp(?:ns|us|ms|s|minutes|hours|days)")
_END = re.compile(rf"(?:request)?(?:end|ended|finish|finished|completed)(?:{_TIME})?")
_TIMES = [
    re.compile(
        rf"(?:request)?(?:start|started|arrival|arrivals|arrived|received|requested|sent|submitted)(?:{_TIME})?"
    ),
    re.compile(
        r"(?:request|event|log|created|creation)?(?:date)?(?:times?|timestamps?|ts)|(?:request)?created|timegenerated"
    ),
    re.compile(r"t|(?:time)?offset|(?:created|request)?date|when|"),  # or only a unit, or `epoch`
    _END,
]


def find_columns(titles: Sequence[str]) -> LogColumns:
    def best(rank: Callable[[str], Rank | None]) -> list[LogColumn]:
        ranks = {LogColumn(number, title): rank(title[:_LONGEST_TITLE]) for number, title in enumerate(titles)}
        surest = min(filter(None, ranks.values()), default=None)
        return [column for column in ranks if ranks[column] == surest] if surest else []

    return LogColumns(
        time=best(_time_rank),
        date=best(lambda title: _exact_rank(title, _DATE)),
        input_tokens=best(lambda title: _length_rank(title, _INPUT, "input")),
        output_tokens=best(lambda title: _length_rank(title, _OUTPUT, "output")) or best(_total_rank),
        cached_tokens=best(lambda title: _count_rank(title, _CACHED)),
        cache_written_tokens=best(lambda title: _count_rank(title, _CACHE_WRITTEN)),
        block_ids=best(lambda title: _count_rank(title, _BLOCK_IDS)),
        model=best(lambda title: _exact_rank(title, _MODEL))[:1],
        requests=best(lambda title: _exact_rank(title, _REQUESTS)),
    )


def required_columns(titles: Sequence[str], name: str) -> LogColumns:
    columns = find_columns(titles)
    if columns.missing:
        has = listed((quoted(title, 40) for title in titles if title), most=8) or "none"
        raise GpuselError(
            f"{name} has no column for {listed(columns.missing, 'or')}; it has {has}. A trace needs a time and two "
            "token counts for each request: name them timestamp_s, input_tokens and output_tokens"
        )
    return columns


def time_unit(title: str) -> str | None:
    """The unit that a title ends in."""
    words = _time_words(title)
    return _UNIT_OF_WORD.get(words[-1]) if words else None


def is_end_time(title: str) -> bool:
    return bool(_END.fullmatch(_time_stem(title)))


def is_total(title: str) -> bool:
    """Of the input and the output together."""
    return _total_rank(title) is not None


def other_times(titles: Sequence[str], used: Sequence[LogColumn]) -> list[str]:
    """Those that might also be taken for the arrival."""
    used_titles = {column.title for column in used}
    return [title for title in titles if title not in used_titles and _time_rank(title) and not is_end_time(title)]


def _time_words(title: str) -> list[str]:
    words = (word.lower() for word in _WORD.findall(title.rpartition(".")[2] or title))
    return [word for word in words if word not in _FILLERS]


def _time_stem(title: str) -> str:
    words = _time_words(title)
    while words and words[-1] in _UNIT_OF_WORD:
        words.pop()
    return "".join(words)


def _time_rank(title: str) -> Rank | None:
    stem, depth = _time_stem(title), title.count(".")
    if not stem and not time_unit(title) and "epoch" not in title.lower():
        return None
    if time_unit(title) and _OUR_TIME.fullmatch(header_key(title)):
        return (0, 0)
    for sureness, pattern in enumerate(_TIMES, 1):
        if pattern.fullmatch(stem):
            # Deeper in a record, a time is more often that of something else: a user, a key, a step.
            return (depth, sureness)
    return None


def _total_rank(title: str) -> Rank | None:
    return _count_rank(title, _TOTAL)


def _exact_rank(title: str, pattern: re.Pattern[str]) -> Rank | None:
    return (0,) if pattern.fullmatch(header_key(title)) else None


def _length_rank(title: str, patterns: Sequence[re.Pattern[str]], bare: str) -> Rank | None:
    if "cache" in title.lower():
        return None
    if header_key(title) == bare:
        return (len(patterns),)
    return _count_rank(title, patterns)


def _count_rank(title: str, patterns: Sequence[re.Pattern[str]]) -> Rank | None:
    if _NOT_A_COUNT.search(title.lower()):
        return None
    path = re.sub(r"[(\[](?:tokens|count|#)[)\]]$", " tokens", title.lower()).split(".")
    endings = [header_key("".join(path[start:])) for start in range(len(path))]
    endings += [ending.removesuffix("tokens") for ending in endings]  # as in `input length (tokens)`
    for sureness, pattern in enumerate(patterns):
        if any(map(pattern.fullmatch, endings)):
            return (sureness,)
    return None
