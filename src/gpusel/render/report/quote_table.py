"""A ranking by cost as HTML. `quotes.js` makes its prices editable, and repeats these sums on what is typed."""

import math
import shlex
from collections.abc import Callable

from gpusel.render.cells import MISSING, money
from gpusel.render.markup import escape
from gpusel.render.report.elements import QuoteLine, QuoteRanking
from gpusel.specs.price import USD_PER_HOUR_LIMITS
from gpusel.text import dollars

_NODE_USD_LIMITS = (1e3, 1e8)


def quote_table(quotes: QuoteRanking, text: Callable[[str], str]) -> str:
    """`text` prepares words for the page."""
    if not quotes.lines:
        return ""
    lines = sorted(quotes.lines, key=lambda line: math.inf if line.usd is None else line.usd)
    units = {_unit(line) for line in lines}
    price_header = f"USD {_unit(lines[0])}" if len(units) == 1 else "USD"
    headers = ["#", "Choice", price_header, quotes.cost, "Break-even price"]
    head = "".join(f'<th scope="col">{text(header)}</th>' for header in headers)
    rows = []
    for rank, line in enumerate(lines, 1):
        rival = next((other for other in lines if other is not line), None)
        lowest, highest = _NODE_USD_LIMITS if line.option == "node_price_usd" else USD_PER_HOUR_LIMITS
        data = {
            "setting": f"--{line.option.replace('_', '-')} {escape(shlex.quote(line.gpu))}",
            "price": "" if line.price is None else repr(float(line.price)),
            "units": repr(float(line.units)),
            "fixed": repr(float(line.fixed_usd)),
            "unit": _unit(line),
            "lowest": lowest,
            "highest": highest,
        }
        attributes = " ".join(f'data-{name}="{value}"' for name, value in data.items())
        unit = f"<small>{_unit(line)}</small>" if len(units) > 1 else ""
        price = dollars(line.price).removeprefix("$") if line.price else MISSING
        rows.append(
            f'<tr {attributes}><td class="rank">{MISSING if line.usd is None else rank}</td>'
            f'<th scope="row">{text(line.label)}</th>'
            f'<td><span class="price">{price}</span>{unit}</td>'
            f'<td class="bill">{"no price" if line.usd is None else money(line.usd, "$")}</td>'
            f'<td class="tie">{_break_even(line, rival)}</td></tr>'
        )
    body = "\n".join(rows)
    return f'<div class="quotes"><table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>'


def _unit(line: QuoteLine) -> str:
    return "a server" if line.option == "node_price_usd" else "a GPU-hour"


def _break_even(line: QuoteLine, rival: QuoteLine | None) -> str:
    if rival is None or rival.usd is None or rival.usd <= line.fixed_usd:
        return MISSING
    return money((rival.usd - line.fixed_usd) / line.units, "$")
