import pytest

from gpusel import GpuselError
from gpusel.catalog.quotes import read_quotes


@pytest.fixture
def read(tmp_path):
    def read_text(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_quotes(str(tmp_path / name), {}).offers

    return read_text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.csv", "gpu,usd_per_hour\nh200,2.10\nmi325x,10\n"),
        ("q.CSV", "\ufeffQuotes;;\r\n;;\r\nGPU;USD per hour\r\nNVIDIA H200;2,10 $\r\n;\r\nMI325X;$10/hr\r\n"),
        ("q.yaml", "version: 1\nprices:\n  h200: $2.10\n  mi325x: 010\n"),
        ("q.yaml", "H200: 2.10\nmi325x: [{usd_per_hour: 1e1}]\n"),
        ("q.yml", "- {GPU: h200, USD_per_hour: 2.1}\n- {gpu: mi325x, usd_per_hour: 10}\n"),
        (
            "q.json",
            '{"quotes": [{"gpu": "h200", "usd_per_hour": 2.1}, {"gpu": "mi325x", "usd_per_hour": 10}]}',
        ),
    ],
)
def test_every_shape_gives_the_same_quotes(read, name, text):
    assert {gpu: offer.usd for gpu, (offer,) in read(name, text).items()} == {"h200-sxm": 2.1, "mi325x": 10}


def test_the_optional_columns(read):
    text = "gpu,usd_per_hour,provider,kind,date,min_gpus,currency\nh200,2,A,Reserved,14.12.2026,8,USD\n"
    (offer,) = read("q.csv", text)["h200-sxm"]
    assert (offer.provider, offer.kind, offer.date, offer.min_gpus) == ("A", "committed", "2026-12-14", 8)


def test_yaml_prices_a_card_a_node_a_month_or_a_purchase(tmp_path):
    path = tmp_path / "quotes.yaml"
    path.write_text(
        "h200:\n"
        "  - {usd_per_node_hour: 24, provider: Acme}\n"
        "  - {usd_per_gpu_month: 1460, term_months: 12, min_gpus: 16, note: 'spot was 2 EUR'}\n"
        "  - {usd_per_node_month: '7,300', gpus_per_node: 4, kind: 3 year reserved}\n"
        "  - {node_price_usd: 290k}\n"
    )
    quotes = read_quotes(str(path), {})
    assert [(offer.usd, offer.kind, offer.term_months, offer.min_gpus) for offer in quotes.offers["h200-sxm"]] == [
        (24 / 8, "unstated", None, 8),
        (1460 / 730, "committed", 12, 16),
        (7300 / 4 / 730, "committed", 36, 4),
    ]
    assert (quotes.purchases["h200-sxm"][0].usd, quotes.remarks) == (290_000, ())


BOMB = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.csv", "gpu,usd_per_hour\nh2000,2\n", "line 2: unknown GPU 'h2000'; did you mean h200-sxm"),
        ("q.csv", "gpu,usd_per_hour\nh200,\n", "line 2: no price is given"),
        ("q.csv", "gpu,usd_per_hour\nh200,-2\n", "out of range"),
        ("q.csv", 'gpu;usd_per_hour\nh200;"2,10 €"\n', "not in US dollars"),
        ("q.csv", "gpu,usd_per_hour,currency\nh200,2,EUR\n", "currency: 'EUR' is not US dollars"),
        ("q.csv", "gpu,usd_per_hour,provider\nh200,2,10\n", "'2,10' is ambiguous"),
        ("q.yaml", "h200: {usd_per_hour: 2, date: 01/02/2026}\n", "line 1: h200.date: .* is ambiguous"),
        ("q.yaml", "h2000: 2\n", "unknown GPU"),
        ("q.yaml", "h200: TBD\n", "not a price"),
        ("q.yaml", "prices:\n  h200: 1:30\n", "line 2: .*'1:30' is not a number"),
        ("q.yaml", "prices:\n  h200: 2,10\n", "line 2: .*comma"),
        ("q.yaml", "- gpu: h200\n  usd_per_hour: 2\n  knd: spot\n", "line 3: .*did you mean kind"),
        ("q.yaml", "h200: {usd_per_hour: 2, kind: cheap}\n", "use on-demand, spot or committed"),
        ("q.yaml", "version: 2\nprices: {h200: 2}\n", "reads version 1"),
        ("q.yaml", "prices: 2.10\n", "expected a list of quotes"),
        ("q.yaml", "version: 1\n", "holds no quotes"),
        ("q.yaml", BOMB, "limit of 100,000 values"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_quote_is_refused_with_its_place(read, name, text, message):
    with pytest.raises(GpuselError, match=message):
        read(name, text)
