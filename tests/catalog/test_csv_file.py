import pytest

from gpusel import GpuselError
from gpusel.catalog.csv_file import MAX_COLUMNS, MAX_ROWS, parse_csv
from gpusel.catalog.files import read_text

COLUMNS = {"name": (), "time_ms": ("latency",)}


def parse(text):
    return parse_csv(text, "runs.csv", COLUMNS, ["name", "time_ms"])


def numbers(text):
    file = parse(text)
    return [file.number(row, "time_ms", float) for row in file.rows]


@pytest.mark.parametrize(
    "text",
    [
        "name,time_ms\na,2.5\nb,1200\n",
        "Name;Time MS\na;2,5\nb;1.200\n",
        "sep=;\nNAME;Latency\na;2,5\nb;1 200\n",
        'name,time_ms\na,"2,5"\nb,"1.200,0"\n',
        'name,time_ms\na,2.5\nb,"1,200"\n',
        'Runs of the 19" rack,,\n,,\n,name,time_ms\n,a,2.5\n,,\n\n,b,1200\n',
        "time_ms\tname\n2.5\ta\n1200\tb",
        ' "name" , "time_ms" \n "a" , 2.5 \n# later\n "name" , "time_ms"\nb,1200,,\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert numbers(text) == [2.5, 1200]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(tmp_path, encoding):
    path = tmp_path / "runs.csv"
    path.write_bytes("name;time_ms\r\nZoë;2,5\r\n".encode(encoding))
    assert parse_csv(read_text(path), "f", COLUMNS, ["name"]).rows == [(2, {"name": "Zoë", "time_ms": "2,5"})]


def test_line_numbers_count_titles_empty_rows_and_line_breaks_in_cells():
    file = parse('Title\nname,time_ms,extra\n\n"two\nlines",1\nb,n/a,x\n')
    assert file.rows == [(4, {"name": "two lines", "time_ms": "1"}), (6, {"name": "b"})]
    assert file.ignored == ["extra"]


def test_a_hash_numbers_a_row_in_a_column_of_references_and_elsewhere_puts_it_aside():
    file = parse("run,name,time_ms\n#1,a,1\n# b was cold\n# old,b,2\n")
    assert ([row.cells["name"] for row in file.rows], file.commented) == (["a"], [4])
    assert parse("time_ms,name\n#1,a\n2,b\n").commented == [2]


def test_the_other_numbers_settle_three_decimals():
    assert numbers("name;time_ms\na;1,234\nb;0,5\n") == [1.234, 0.5]
    assert numbers("name;time_ms\na;1.234\nb;0.5\n") == [1.234, 0.5]
    assert numbers("name,time_ms\na,1.234\n") == [1.234]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name;time_ms\na;1,234\n", "line 2: time_ms: '1,234' is ambiguous; write 1234 or 1.2340"),
        ("name;time_ms\na;1.234\n", "line 2: time_ms: '1.234' is ambiguous"),
        ("name;time_ms\na;1,2,3\n", "is not a number"),
        ("name,time_ms\na,2,5\n", "line 2: more cells than the header's 2 columns"),
        ('name,time_ms\na,1\n"b,2\nc,3\n', "line 3: not valid CSV"),
        ("name,time_ms,latency\na,1,2\n", "two columns mean time_ms"),
        ("name,seconds\na,1\n", "no column is headed time_ms"),
        ("name,time_ms\n", "no rows"),
        ("name,time_ms\n" + "a,1\n" * (MAX_ROWS + 1), "limit of 10,000 rows"),
        ("name,time_ms" + ",x" * MAX_COLUMNS + "\na,1\n", "200 columns"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(GpuselError, match=message):
        numbers(text)


def test_the_end_mark_of_an_old_file_is_no_row():
    assert [row.cells["name"] for row in parse("name,time_ms\na,1\n\x1a").rows] == ["a"]
