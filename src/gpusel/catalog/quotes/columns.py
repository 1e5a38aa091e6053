"""What each column of a sheet of quotes holds, going by its header."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from gpusel.catalog.csv_file import header_key
from gpusel.catalog.quotes.phrases import Phrase, read_phrase
from gpusel.units import other_currency

Role = Literal[
    "gpu", "product", "variant", "price", "provider", "kind", "terms", "unit", "count", "node_size", "quantity",
    "minimum", "date", "expiry", "currency", "status", "note", "reference", "other",
    "figure",  # a bare number under a header that is not known
]  # fmt: skip

# The project's own names, which say exactly what a figure is.
OWN_PRICES = {
    "usd_per_hour": Phrase(period="hour", is_money=True),
    "usd_per_gpu_hour": Phrase(period="hour", unit="card", is_money=True),
    "usd_per_node_hour": Phrase(period="hour", unit="node", is_money=True),
    "usd_per_gpu_month": Phrase(period="month", unit="card", is_money=True),
    "usd_per_node_month": Phrase(period="month", unit="node", is_money=True),
    "node_price_usd": Phrase(kind="owned", period="once", unit="node", is_money=True),
}

_GPU = "(?:gpu|accelerator|card|chip)"
_NODE = "(?:node|server|instance|vm|machine|system|host)"
_NUMBER_OF = "(?:no|num|number|nr|total)?(?:of)?"
# Matched against the whole of a header's key, in this order.
_HEADERS: dict[Role, str] = {
    "gpu": rf"{_GPU}s?(?:type|model|name|sku|class|id|config(?:uration)?)?|graphicscard",
    "count": rf"{_NUMBER_OF}{_GPU}s|n?{_GPU}s?(?:count|num|number)|count|ngpus?|(?:cluster)?size"
    rf"|{_GPU}s(?:included|total|needed|required|quoted|offered)",
    "node_size": rf"{_GPU}s?per{_NODE}|{_NODE}(?:size|gpus)",
    "quantity": rf"(?:gpu|node|server)?(?:qty|quantity)(?:{_GPU}s)?|units|{_NUMBER_OF}{_NODE}s|{_NODE}count",
    "minimum": rf"moq|min(?:imum)?"
    rf"(?:{_GPU}s?|{_NODE}s?|order|qty|quantity|count|size|cluster|commit(?:ment)?|purchase)*",
    "product": rf"(?:{_NODE}|product|item|hardware|service|line)(?:type|name|model|description|item)?|model(?:name)?"
    r"|description|sku|config(?:uration)?|shape|offering|name|device|platform|flavou?r|specs?|resource|compute|part",
    "variant": rf"{_GPU}?(?:formfactor|form|variant|interface|vram|hbm)(?:gb)?|{_GPU}(?:memory|mem|ram)(?:gb)?",
    "provider": r"(?:cloud)?(?:provider|vendor|supplier|seller|reseller|company|cloud|csp|partner|bidder)(?:name)?",
    "kind": r"kind|price(?:kind|type)",
    "terms": r"(?:min(?:imum)?|contract|commit(?:ment)?|reservation|rental|lease|billing)?"
    r"(?:terms?|commit(?:ment)?|contract|duration|length|reservation|months|years|tenure)"
    r"(?:length|period|type)?(?:in)?(?:months?|mos?|years?|yrs?)?|(?:contract|commitment|rental)period"
    r"|(?:pricing|purchase|rate|offer|capacity|deal)(?:type|model|option|plan|tier)|pricing|plan|tier|market",
    "unit": r"(?:price|pricing|billing|rate|charge)?(?:unit|uom|basis|per|period|frequency|cycle|interval)"
    r"|unitofmeasure|billing(?:type|model)?|billed(?:per)?|pricedper",
    "expiry": r"(?:quote|offer|price)?(?:valid(?:until|till|to|through|thru)|expir(?:y|es|ation)(?:date|on)?|validity)",
    "date": r"(?:quote|offer|price)?date(?:quoted|received)?|quotedon|asof|received|(?:last)?updated",
    "currency": r"(?:price|quote|billing)?(?:currency|ccy|curr?)(?:code)?|währung|devise|moneda",
    "status": r"(?:quote)?status|availability|stock",
    "note": r"notes?|comments?|remarks?|details|conditions",
    "reference": r"(?:quote|ref(?:erence)?|row|rfq)?(?:id|no|nr|number|ref)?|unnamed\d+|index",
}
_OTHER_THINGS = re.compile(
    r"storage|egress|bandwidth|network|support|setup|install|shipping|power|electric|kwh?|colo|tax|vat|discount$|saving"
    r"|deposit|prepay|cpu|ram|disk|[gt]i?b|token|flops?|perf|budget|target|old|previous|prior|last|was|delta|diff|change"
    r"|vs|exchange|fx|utili[sz]ation|uptime|sla|fee|licen[cs]e|margin|rank|score|available|availability"
)
_TIME = re.compile(r"[qh]?\d|new|current|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:$|[a-z]*(?:ary|ber)$)")
_PERIODS_BY_DIRECTNESS = ("hour", None, "month", "year", "week", "day", "minute", "second", "once")
_UNITS_BY_DIRECTNESS = ("card", None, "node", "rack", "row")


class SheetColumn(NamedTuple):
    title: str
    role: Role
    says: Phrase = Phrase()  # of a price
    seller: str | None = None  # where each has a column of prices

    @property
    def is_own(self) -> bool:
        return header_key(self.title) in _OWN_KEYS

    @property
    def names_the_gpu(self) -> bool:
        return self.role in ("gpu", "product")

    @property
    def is_net(self) -> bool:
        """Of a price: whether it is the one after any discount."""
        return bool(
            re.search(r"\b(?:net|final|discounted|negotiated|quoted|offered|y?our)\b|after", self.title.lower())
        )

    @property
    def currency(self) -> str | None:
        return other_currency(self.title)

    @property
    def preference(self) -> tuple[int, ...]:
        """Of two figures for one offer, the lower here is read: the net before the list price, then the more direct."""
        title = self.title.lower()
        return (
            not self.is_own,
            bool(self.currency),
            bool(re.search(r"list|msrp|retail|public|gross|standard|before", title)),
            not self.is_net,
            _PERIODS_BY_DIRECTNESS.index(self.says.period),
            _UNITS_BY_DIRECTNESS.index(self.says.unit),
            bool(self.says.rest),
        )


_OWN_KEYS = {header_key(name): says for name, says in OWN_PRICES.items()}


@lru_cache(maxsize=1024)
def column_of(title: str) -> SheetColumn:
    key = header_key(title[:200])
    if key in _OWN_KEYS:
        return SheetColumn(title, "price", _OWN_KEYS[key])
    if not key:
        return SheetColumn(title, "reference" if title else "other")
    says = read_phrase(re.sub(re.escape(other_currency(title) or "$"), "$", title))
    # `Term (months)` and `GPU (model)` are known without their brackets; `GPU ($/hr)` is a price.
    keys = [key] if says.is_money else [key, header_key(re.sub(r"\(.*", "", title[:200])) or key]
    for each in keys:
        for role, pattern in _HEADERS.items():
            if re.fullmatch(pattern, each):
                is_a_count = role == "gpu" and "#" in title
                return SheetColumn(title, "count" if is_a_count else role)
    is_other_thing = any(_OTHER_THINGS.fullmatch(word.removesuffix("s")) for word in says.rest)
    # `Hourly` and `Spot` head prices, and `Hours a month` does not.
    is_bare = not says.rest and not re.search(r"hours|hrs", title.lower())
    is_price = says.is_money or (is_bare and bool(says.kind or says.period or says.unit in ("card", "row")))
    is_share = re.search("%|discount$", title.lower())
    if (is_price or key in ("amount", "quoted", "offer")) and not is_other_thing and not is_share:
        return SheetColumn(title, "price", says)
    return SheetColumn(title, "other")


def columns_of(header: Sequence[str], above: Sequence[str] = ()) -> list[SheetColumn]:
    """`above` is the line over the header, whose cells may each head a group of prices: `On-demand`, `1 year`."""
    columns, group = [], ""
    has_groups = any(above[1:]) and all(not read_phrase(cell).rest for cell in above[1:])
    for n, title in enumerate(header):
        if has_groups and n < len(above) and above[n]:
            group = above[n]
        column = column_of(title)
        if group and column.role == "price" and (grouped := column_of(f"{group} {title}")).role == "price":
            column = grouped
        columns.append(column)
    return columns if any(column.role == "provider" for column in columns) else _with_sellers(columns)


def _with_sellers(columns: list[SheetColumn]) -> list[SheetColumn]:
    """Prices whose headers differ only in a name, as `Acme $/hr` and `Zenith $/hr` do."""
    prices = [column for column in columns if column.role == "price"]
    names = {column.says.rest for column in prices}
    are_times = any(_TIME.match(word) for name in names for word in name)
    if len(names) < 2 or () in names or are_times or len({column.preference for column in prices}) > 1:
        return columns
    named = []
    for column in columns:
        words = [word for word in re.findall(r"[^\W_]+", column.title) if word.lower() in column.says.rest]
        named.append(column._replace(seller=" ".join(words)) if words else column)
    return named


def header_score(cells: Sequence[str]) -> int:
    """The columns that a line names, if those include a GPU's and a price's."""
    if len(cells) < 2 or any(re.fullmatch(r"[$ ]*\d[\d.,]*", cell) for cell in cells):
        return 0
    roles = [column_of(cell).role for cell in cells[:201]]
    # A pivot table leaves the corner above its GPUs empty.
    if "price" in roles and ("gpu" in roles or "product" in roles or (not cells[0] and roles.count("price") > 1)):
        return sum(role != "other" for role in roles)
    return 0
