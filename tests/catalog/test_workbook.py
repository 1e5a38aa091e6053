import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from gpusel import GpuselError
from gpusel.catalog.csv_file import read_table
from gpusel.catalog.files import was_read
from gpusel.catalog.quotes import read_quotes
from gpusel.render.wording import worded


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def saved(tmp_path):
    def save(book):
        book.save(tmp_path / "q.xlsx")
        return str(tmp_path / "q.xlsx")

    return save


def test_cells_are_read_as_they_are_shown(saved):
    book = workbook(
        Quotes=[
            ["GPU quotes"],
            [],
            ["Vendor", "GPU", "Price per\nGPU-hour", "Date"],
            ["Acme", "H200", 0.1 + 3.025, datetime(2026, 12, 1)],
            [None, "B200", 5],
            ["Zenith", "H200", 1],
            ["Zenith", "H100", "=C4*0.8"],
        ]
    )
    book["Quotes"].merge_cells("A4:A5")
    book["Quotes"]["C4"].number_format = '"$"#,##0.00'
    book["Quotes"]["C6"].font = Font(strike=True)
    quotes = read_quotes(path := saved(book), {})
    offers = [(offer.provider, offer.usd, offer.date) for each in quotes.offers.values() for offer in each]
    assert offers == [("Acme", 3.125, "2026-12-01"), ("Acme", 5, None)]
    assert "line 6 (struck out); line 7 (a formula has no result" in worded(quotes.remarks[0])
    assert was_read(path)


@pytest.mark.parametrize(
    ("number_format", "currency"),
    [("[$€-407]#,##0.00", "€"), ('"£"#,##0.00', "£"), ("#,##0.00\\ [$CHF]", "CHF"), ("[$$-1009]0.00", "CAD")],
)
def test_a_currency_in_a_cells_format_is_refused(saved, number_format, currency):
    book = workbook(Q=[["gpu", "price"], ["h200", 3.1]])
    book["Q"]["B2"].number_format = number_format
    with pytest.raises(GpuselError, match=f"in {currency}, not in US dollars"):
        read_quotes(saved(book), {})


def test_every_visible_sheet_is_read_and_its_name_may_give_the_kind(saved):
    def table(usd):
        return [["gpu", "price"], ["h200", usd]]

    book = workbook(Cover=[["Our quotes"]], Spot=table(1), Reserved=table(2), Old=table(0.5))
    book["Old"].sheet_state = "hidden"
    quotes = read_quotes(saved(book), {})
    assert [(offer.kind, offer.usd) for offer in quotes.offers["h200-sxm"]] == [("spot", 1), ("committed", 2)]
    assert "sheet 'Cover'" in worded(quotes.remarks[0])
    with pytest.raises(GpuselError, match="sheet 'Cover': the prices are in EUR"):
        read_quotes(saved(workbook(Cover=[["Currency", "EUR"]], Q=table(3))), {})


def test_any_table_can_be_a_workbook(saved):
    book = workbook(Notes=[["Runs of May"]], Runs=[["name", "share"], ["a", 0.5]])
    book["Runs"]["B2"].number_format = "0%"
    assert read_table(saved(book), columns={"name": ()}, required=["name"]) == "name,share\na,50%\n"
    with pytest.raises(GpuselError, match="several sheets, 'Notes' and 'Runs'"):
        read_table(saved(book))


def test_what_is_no_workbook_or_too_large_is_named(tmp_path, saved):
    (tmp_path / "text.xlsx").write_text("gpu,price\nh200,3\n")
    with zipfile.ZipFile(tmp_path / "large.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 11 * 2**20)
    messages = {
        "text.xlsx": "not an Excel workbook",
        "large.xlsx": "limit",
        "q.ods": "as .xlsx",
        "no.xlsx": "cannot read",
    }
    for name, message in messages.items():
        with pytest.raises(GpuselError, match=message):
            read_table(tmp_path / name)
    with pytest.raises(GpuselError, match="is empty"):
        read_table(saved(workbook(Q=[])))
