"""Made-up sheets, as buyers keep them. `/` ends a line here, where it has a space on each side."""

import pytest

from gpusel import GpuselError
from gpusel.catalog.quotes import read_quotes
from gpusel.render.wording import worded

MONTH = 730


@pytest.fixture
def read(tmp_path):
    def read_sheet(text):
        path = tmp_path / "q.csv"
        path.write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return read_quotes(str(path), {})

    return read_sheet


def rents(quotes):
    return [offer for offers in quotes.offers.values() for offer in offers]


def said(quotes):
    return " ".join(map(worded, quotes.remarks))


@pytest.mark.parametrize(
    ("text", "usd", "min_gpus"),
    [
        ("GPU,price / H200 141GB,3.10", 3.1, 1),
        ("Accelerator,$/GPU/hr / H200,$3.10", 3.1, 1),
        ("GPU Model,Price per hour (USD) / HGX H200,3.10", 3.1, 1),
        ("gpu,price / h200,$3.10/GPU/hr", 3.1, 1),
        ("GPU;Preis pro Stunde (USD) / H200;3,10", 3.1, 1),
        ("| GPU | $/hr | / |---|--:| / | **H200** | ~$3.10* |", 3.1, 1),
        ('GPU,"Price\n(per GPU-hour)" / H200,3.10', 3.1, 1),
        ("Quote,gpu,usd_per_hour / #1041,h200,3.10", 3.1, 1),
        ("GPU,Price (cents/hr) / H200,310", 3.1, 1),
        ("GPU,Price per minute / H200,0.05", 0.05 * 60, 1),
        ("gpu,price per hour,billing / h200,3.10,monthly", 3.1, 1),
        ("gpu,usd_per_hour,notes / h200,3.10,converted from 2.85 EUR", 3.1, 1),
        ("FX: EUR/USD 1.08 / vendor,gpu,usd_per_hour / Euro Cloud,h200,3.10", 3.1, 1),
        ("gpu,usd_per_hour,note / h200,3.10,sold per node", 3.1, 1),
        ("gpu,usd_per_hour,note / h200,12,8 GPUs per node", 12, 8),
        ("gpu,price per GPU-hr,unit / h200,3.10,server", 3.1, 1),
        ("gpu,price per node per hour / h200,24", 24 / 8, 8),
        ("GPU,Price per hour (4 GPUs) / H200,14", 14 / 4, 4),
        ("GPU,Price per hour,Notes / H200,24,per node", 24 / 8, 8),
        ("GPU,Price per GPU-hr / 8x H200,3.10", 3.1, 8),
        ('gpu,price per month / h200,"1,898"', 1898 / MONTH, 1),
        ("gpu,price,unit / h200,1460,USD/GPU-month", 1460 / MONTH, 1),
        ('GPU,GPUs per node,Monthly price per node / H200,4,"$7,592"', 7592 / 4 / MONTH, 4),
        ('GPU,Annual cost per GPU / H200,"$22,776"', 22_776 / 8760, 1),
        ('Product,Price per rack per month / GB200 NVL72,"$289,080"', 289_080 / 72 / MONTH, 72),
        ('GPU,Total contract value,GPUs,Term / H200,"$1,457,664",64,12 months', 1_457_664 / 64 / 8760, 64),
        ("GPU,$/GPU-hr,Minimum / H200,2.6,4 nodes", 2.6, 32),
        ("GPU,$/GPU-hr,MOQ / H200,2.6,16", 2.6, 16),
    ],
)
def test_what_a_sheet_states_is_read_without_a_remark(read, text, usd, min_gpus):
    quotes = read(text)
    (offer,) = rents(quotes)
    assert (offer.usd, offer.min_gpus, said(quotes)) == (pytest.approx(usd), min_gpus, "")


@pytest.mark.parametrize(
    ("text", "usd", "remark"),
    [
        ("GPU,price / 8x H200,27.20", [27.2 / 8], "'27.20' (line 2) as an hour of 8 cards"),
        ("GPU,Count,Price per hour / h200,2,7.00 / mi325x,1,2.75", [3.5, 2.75], "an hour of 2 cards"),
        ("GPU,Qty,Price per hour / H200,64,2.60 / B200,2,5", [2.6, 5], "'5' (line 3) as an hour of 1 card"),
        ("GPU,Qty,Price per hour / H200,64,166.40", [166.4 / 64], "an hour of 64 cards"),
        ("GPU,Price per hour,Config / H200,24,8-GPU node", [3], "an hour of 8 cards"),
        ("Instance,Price per hour / p4de.24xlarge,24", [3], "an hour of 8 cards"),
        ('GPU,Nodes,Total monthly cost / 8x H200,4,"60,736"', [60_736 / 32 / MONTH], "a month of 32 cards"),
        ("gpu,price per hour,unit / h200,850,month", [850 / MONTH], "a month of 1 card"),
        ("Monthly rates per node / GPU,Price / H200,15184", [15_184 / 8 / MONTH], "a month of 8 cards"),
        ('GPU,Price per server,Type / H200,"15,184",Monthly lease', [15_184 / 8 / MONTH], "a month of 8 cards"),
        ("GPU,List price,Discount,Net price / H200,4.00,25%,3.00", [3], "not read: 'List price' and 'Discount'"),
        ("GPU,Price,Storage price,Setup fee / H200,3,0.1,500", [3], "not read: 'Storage price'"),
        ("GPU,Price,Storage price,Setup fee / H200,3,0.1,500", [3], "leave out 'Setup fee'"),
        ("gpu,price,upfront,discount / h200,1.50,100000,20%", [1.5], "leave out 'upfront' and 'discount'"),
        ("gpu,price,upfront / h200,1.50,0", [1.5], "not read: 'upfront'"),
        ("gpu,price (EUR/hr),price (USD/hr) / h200,2.85,3.10", [3.1], "not read: 'price (EUR/hr)'"),
        ("gpu,usd_per_hour,Qty / h200,7,2", [7], "'Qty' in"),
        ("gpu,usd_per_hour / h200,3 / mi325x,TBD", [3], "line 3 ('TBD' is not a price)"),
        ("gpu,usd_per_hour / h200,3 / b200,2.5-3.0 / h100,0", [3], "is a range"),
        ("gpu,usd_per_hour / h200,3 / Gaudi 3,0.5 / Total,3.5", [3], "line 3 (unknown GPU 'Gaudi 3'); line 4"),
        ("gpu,usd_per_hour,kind / h200,3, / b200,2.10,purchase", [3], "a purchase has no price by the hour"),
        ("gpu,usd/hr,Hours,note / h200,3,730,owned", [3], "not read: 'Hours' and 'note'"),
        ("vendor,gpu,price / Acme,h200,3 / Target,h200,2", [3], "line 3 ('Target' is not a quote)"),
        ("gpu,usd_per_hour / #h200,1 / b200,5", [5], "line 2 (it starts with #)"),
        ("gpu,usd_per_hour,status / h200,1,Withdrawn / h200,3,open", [3], "line 2 (marked 'Withdrawn')"),
        ("gpu,usd_per_hour,valid until / h200,3,2026-06-30", [3], "Expired, and still used: line 2"),
        ("gpu,usd_per_hour,date / h200,3,01/02/2026", [3], "'01/02/2026' is ambiguous"),
        ("GPU,Term,Price/hr / H200,On-demand,3.4 / ,1 year,2.6", [3.4, 2.6], "the row above: line 3"),
    ],
)
def test_all_that_is_guessed_or_left_out_is_said(read, text, usd, remark):
    quotes = read(text)
    assert [offer.usd for offer in rents(quotes)] == pytest.approx(usd)
    assert remark in said(quotes)


ON_DEMAND, SPOT, ONE_YEAR, THREE_YEARS = ("on-demand", None), ("spot", None), ("committed", 12), ("committed", 36)
UNSTATED = ("unstated", None)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("gpu,price,Term / h200,3,PAYG / h200,2,3 year reserved / h200,1,spot", [ON_DEMAND, THREE_YEARS, SPOT]),
        ("gpu,price,Contract / h200,3,None / h200,2,Annual / h200,2,36M", [ON_DEMAND, ONE_YEAR, THREE_YEARS]),
        ("gpu,price,Commit (yrs) / h200,3,0 / h200,2,3", [ON_DEMAND, THREE_YEARS]),
        ("gpu,price,Term / h200,3,12 / h200,2,3 / h200,2,Net 30", [ONE_YEAR, ("committed", None), UNSTATED]),
        ("gpu,price,Type,Lead time / h200,3,On demand,3 months / h200,3,Metal,3 months", [ON_DEMAND, UNSTATED]),
        ("gpu,price,Spot? / h200,1,yes / h200,3,no", [SPOT, UNSTATED]),
        ('gpu,price,Notes / h200,2,"3-year commit, IB included" / h200,3,dearer than spot', [THREE_YEARS, UNSTATED]),
        ("GPU,Price / H200 (1 year reserved),2.6 / H200 spot,1.4", [ONE_YEAR, SPOT]),
        ("GPU,On-Demand,1-Year Reserved,Spot / H200,$3,$2,$1", [ON_DEMAND, ONE_YEAR, SPOT]),
        (
            ",On-demand,,Reserved 1yr, / GPU,$/GPU-hr,$/node-hr,$/GPU-hr,$/node-hr / H200,3,24,2,16",
            [ON_DEMAND, ONE_YEAR],
        ),
        ("On-demand / GPU,Rate / H200,3.5 / Reserved (12 months) / H200,2.6", [ON_DEMAND, ONE_YEAR]),
        ("GPU,Rate / H200,2.6 / All prices assume a 3-year term", [THREE_YEARS]),
        ("Quotes of the last 3 months / Valid for 1 month / GPU,Rate / H200,3 / All rights reserved", [UNSTATED]),
        ("Purchase request / GPU,Price per hour / H200,3", [UNSTATED]),
    ],
)
def test_a_kind_and_a_term_are_read_wherever_they_stand(read, text, kinds):
    assert [(offer.kind, offer.term_months) for offer in rents(read(text))] == kinds


@pytest.mark.parametrize(
    "text",
    [
        'GPU,Qty,Price per GPU-hr,Term,Node price / 8x H200 SXM,64,,purchase,"$288,000"',
        "Server,Purchase price ($k),Warranty / 8x H200,288,3 years",
        'GPU,Price per GPU,Term / H200,"$36,000",Buy',
        "gpu,node price / h200,288000",
        "gpu,$/hr / b200,5 /  / Purchase / System,Qty,Price each / HGX H200 8-GPU,4,288000",
        'Item,Description,Qty,Unit Price,Extended Price / 1,"XE9680, 2x Xeon, 8x H200",8,"$288,000.00","$2,304,000.00"'
        ' / 2,ProSupport for H200,8,"$12,000.00","$96,000.00"',
    ],
)
def test_a_purchase_is_the_price_of_a_node_and_never_a_rent(read, text):
    quotes = read(text)
    assert [offer.usd for offer in quotes.purchases["h200-sxm"]] == [288_000]
    assert "h200-sxm" not in quotes.offers


def test_other_columns_tell_one_form_of_a_chip_from_another(read):
    quotes = read("Model,Form factor,VRAM,Hourly cost / H100,PCIe,80,2.1 / H100,SXM,80,2.6 / A100,SXM4,40,1.1")
    assert list(quotes.offers) == ["h100-pcie", "h100-sxm", "a100-40gb"]


def test_each_seller_may_have_a_column(read):
    offers = rents(read("GPU,Acme $/hr,Zenith $/hr / H200,3.2,2.9 / B200,5.5,"))
    assert [(offer.provider, offer.usd) for offer in offers] == [("Acme", 3.2), ("Zenith", 2.9), ("Acme", 5.5)]


@pytest.mark.parametrize(("other", "date"), [("12/17/2026", "2026-12-01"), ("17/12/2026", "2026-01-12")])
def test_one_date_settles_the_order_of_the_others(read, other, date):
    assert rents(read(f"gpu,usd_per_hour,date / h200,3,12/01/2026 / b200,5,{other}"))[0].date == date


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        ("gpu,price per hour (€) / h200,3.10", "€"),
        ("gpu;Price per hour [CHF] / h200;3.10", "CHF"),
        ("gpu,priceEUR / h200,3.10", "EUR"),
        ("gpu,price per hour,(all in EUR) / h200,3.1,", "EUR"),
        ("Prices in EUR (1 EUR = 1.08 USD) / gpu;price per hour / h200;3,10", "EUR"),
        ("Prices in Canadian dollars / gpu,price per hour / h200,$3.10", "Canadian dollars"),
        ("# in pounds / gpu,price per hour / h200,3.10", "pounds"),
        ("gpu,price per hour / name,EUR/h / h200,3.1", "EUR"),
        ("gpu,price per hour / h200,3.10 / * All prices in GBP excl. VAT", "GBP"),
        ("gpu,price per hour / h200,3.1 / Currency,EUR", "EUR"),
        ("gpu,usd_per_hour,ccy / h200,3.10,EUR", "EUR"),
        ("gpu,price,Currency / h200,3.1,USD / h100,300,JPY", "JPY"),
        ("gpu,price per hour,Denomination / h200,3.10,gbp", "gbp"),
        ("gpu,price per hour,notes / h200,$3.10,price is in CAD", "CAD"),
        ("gpu,price,unit / h200,3.10,£/hr", "£"),
        ("gpu,price / h200,C$3.10", r"C\$"),
        ("gpu,price / h200,31 kr", "kr"),
    ],
)
def test_another_currency_is_refused_by_name_wherever_it_is_stated(read, text, currency):
    with pytest.raises(GpuselError, match=f"{currency}.* not (in )?US dollars"):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("GPU,Qty,Price per hour / H200,2,7.00", "line 2: .*for one card or for all 2"),
        ('GPU,Price / 8x H200,"20,000"', "nothing says what '20,000' is for"),
        ("GPU,Q3 price,Q4 price / H200,2,3", "rename or remove one"),
        ("GPU,price per hour / H200,3.1O / B200,5", "'3.1O' is not a number"),
        ("GPU,price per hour / H200,2200", "out of range"),
        ("GPU,TCV / H200,500000", "whose term is not given"),
        ("GPU,region / H200,EU", "no column is headed with a price"),
        ("GPU,price / Gaudi 3,1", "no quote that can be used; line 2: unknown GPU"),
    ],
)
def test_what_could_be_misread_is_refused(read, text, message):
    with pytest.raises(GpuselError, match=message):
        read(text)
