"""Text files as people save them: separators, encodings, headers and odd rows."""

import pytest

from descent_lab.data.reader import MAX_BYTES, MAX_ROWS, Reading, read_table, read_text
from descent_lab.errors import InputError

CLEAN = "size,price\n10.5,200\n20,350.25\n31,-4\n"
POINTS = [(10.5, 200), (20, 350.25), (31, -4)]


def read(content: str | bytes, x: str | None = None, y: str | None = None) -> Reading:
    table = read_table(content.encode() if isinstance(content, str) else content)
    return table.pick(*table.positions(x, y))


def points(reading: Reading) -> list[tuple[float, float]]:
    return list(zip(reading.x.tolist(), reading.y.tolist(), strict=True))


SAME_TABLE = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "double spacing": CLEAN.replace("\n", "\n\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  size   price\n  10.5     200\n    20\t350.25\n    31      -4  \n",
    "aligned with tabs": "size\tprice\n10.5\t\t200\n20\t350.25\n31\t\t-4\n",
    "comma and space": CLEAN.replace(",", ", "),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'size,price\n"10,5",200\n20,"350,25"\n31,-4\n',
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Houses, spring 2024\n\n" + CLEAN,
    "metadata": "Exported,2024-05-01\nRows,3\n\n" + CLEAN,
    "comments": '# 1,2\n# a "note\n' + CLEAN + "# end\n",
    "commented header": "# " + CLEAN.replace(",", " "),
    "code fence": f"```csv\n{CLEAN}```\n",
    "markdown": "| size | price |\n|---|--:|\n| 10.5 | 200 |\n| 20 | 350.25 |\n| 31 | -4 |\n",
    "margins": ",,,\n" + "".join(f",{line},\n" for line in CLEAN.split()) + ",,,\n",
    "trailing separator": "size,price\n10.5,200,\n20,350.25,\n31,-4,\n",
    "units row": CLEAN.replace("price\n", "price\n(m²),EUR\n"),
    "row of signs": CLEAN.replace("price\n", "price\n-,$\n"),
    "group row": "House,Sale\n" + CLEAN,
    "r csv": '"","size","price"\n"1",10.5,200\n"2",20,350.25\n"5",31,-4\n',
    "r table": '"size" "price"\n"1" 10.5 200\n"2" 20 350.25\n"5" 31 -4\n',
    "r named rows": "size\tprice\nAda\t10.5\t200\nBo\t20\t350.25\nCy\t31\t-4\n",
    "r named rows, commas": '"size","price"\n"Ada",10.5,200\n"Bo",20,350.25\n"Cy",31,-4\n',
    "pandas print": "   size   price\n0  10.5  200.00\n1  20.0  350.25\n2  31.0   -4.00\n",
    "names with spaces": "town  size  price\nNew York  10.5  200\nUlm  20  350.25\nLa Paz  31  -4",
    "hash labels": "rank,size,price\n#1,10.5,200\n#2,20,350.25\n#3,31,-4\n",
    "hash heading": "#,size,price\n1,10.5,200\n2,20,350.25\n3,31,-4\n",
    "line break in a cell": 'size,note,price\n10.5,"a,\nb",200\n20,,350.25\n31,c,-4\n',
    "dates": "day,size,price\n1.2.2024,10.5,200\n2024-02-02,20,350.25\n3 Feb,31,-4\n",
    "compact dates": "day,size,price\n20240130,10.5,200\n20240131,20,350.25\n20240201,31,-4\n",
    "booleans": "size,price,sold\n10.5,200,TRUE\n20,350.25,FALSE\n31,-4,TRUE\n",
    "side sums": "size,price,,,\n10.5,200,,slope,0.5\n20,350.25,,,\n31,-4,,,\n",
    "last cell left off": "size,price,note\n10.5,200\n20,350.25,new\n31,-4\n",
    "comma in a remark": "size,price,note\n10.5,200,old, damp\n20,350.25,new\n31,-4,new\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_layouts_give_the_clean_result(text):
    reading = read(text)
    assert points(reading) == POINTS
    assert (reading.x_label, reading.y_label, reading.dropped) == ("size", "price", 0)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("name", ["Größe (m²)", "coût €", "£"])
def test_encodings_keep_names(encoding, name):
    reading = read(CLEAN.replace("size", name).encode(encoding))
    assert (reading.x_label, points(reading)) == (name, POINTS)


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "šťastná"), ("cp1251", "Площадь"), ("cp932", "面積　")]
)
def test_other_code_pages_keep_numbers(encoding, name):
    assert points(read(CLEAN.replace("size", name).encode(encoding))) == POINTS


def test_clean_file_has_names_a_preview_and_no_notes():
    table = read_table(b"a,,c\n" + b"1.50,x,3\n" * 7)
    assert (table.sheets, table.sheet, table.names) == ([], None, ["a", "column 2", "c"])
    assert table.preview == [["1.50", "x", "3"]] * 5
    assert table.pick(0, 2).notes == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n,y\n1,5\n2,7\n3,6", (0, 1)),
        ("n,x,y\n1,9,5\n2,4,7\n3,8,6", (1, 2)),
        ("0,9,5\n1,4,7\n2,8,6", (1, 2)),
        ("n,x,y\n1.0,9,5\n2.0,4,7\n3.0,8,6", (1, 2)),
        ("n;x;y\n1,00;9;5\n2,00;4;7\n3,00;8;6", (1, 2)),
        ("0.000e+00 9 5\n1.000e+00 4 7\n2.000e+00 8 6", (1, 2)),
        ("day,x,y\n20240131.0,9,5\n20240201.0,4,7\n20240202.0,8,6", (1, 2)),
        ("mass,a,b\n1 kg,9,5\n2 kg,4,7\n3 kg,8,6", (0, 2)),
        ("id,x,y\n11,9,5\n15,4,7\n40,8,6", (1, 2)),
        ("year,a,b\n2001,9,5\n2002,4,7\n2003,8,6", (0, 2)),
        (",a,b\n2001,9,5\n2002,4,7\n2003,8,6", (0, 2)),
        ("at,x,y\n1 Elm St,4,5\n7 Oak Rd,6,7\n9 Bay St,8,9\n2 Mill Ln,1,2", (1, 2)),
        ("x,a,late\n" + "5,6,\n" * 300 + "5,6,7\n" * 700, (0, 2)),
    ],
    ids=[
        "count",
        "index",
        "unnamed index",
        "index saved by pandas",
        "index with decimal commas",
        "index saved by numpy",
        "dates saved by pandas",
        "a count with a unit",
        "ids",
        "years",
        "unnamed years",
        "street",
        "late column",
    ],
)
def test_default_columns(text, expected):
    assert read_table(text.encode()).positions(None, None) == expected


def test_columns_by_name_or_position():
    table = read_table("Größe,b,2\n4,5,6\n7,8,9".encode())
    assert table.positions(" GRO\u0308SSE", "2") == (0, 2)
    assert table.positions("3", None) == (2, 1)
    assert table.positions(None, "1") == (1, 0)
    with pytest.raises(InputError, match=r'no column "4". The columns are "Größe"'):
        table.positions("4", None)
    with pytest.raises(InputError, match="Columns 1, 2 are all named"):
        read_table(b"a,a\n1,2").positions("a", None)


def test_only_rows_without_x_or_y_are_dropped():
    reading = read("x,z,y\nNA,1,2\n1,,2\n\n3,NA,4\n5,1,\n#N/A,1,2\n6,1,inf\n7,1,about 8\n8,1,9")
    assert (points(reading), reading.dropped) == ([(1, 2), (3, 4), (8, 9)], 5)
    assert "5 rows" in reading.notes[0]
    assert "lines 2, 6, 7, 8, 9." in reading.notes[0]


def test_list_of_dropped_lines_is_capped():
    assert "11 and 40 more" in read("x,y\n" + "1,NA\n" * 50 + "1,2\n").notes[0]


@pytest.mark.parametrize("foot", ["Total,6,15", "Summe,6,15", "Sum,6,15\nMean,2,5\nSource: us"])
def test_summary_rows_are_left_out(foot):
    reading = read(f"item,x,y\na,3,4\nb,2,5\nc,1,6\n{foot}")
    assert points(reading) == [(3, 4), (2, 5), (1, 6)]
    assert "totals" in " ".join(reading.notes)


def test_subtotals_are_left_out_but_categories_stay():
    assert points(read("k,x,y\na,3,4\nb,2,5\nSubtotal,5,9\nc,1,6")) == [(3, 4), (2, 5), (1, 6)]
    assert len(read("k,x,y\nAverage,3,4\nGood,2,5\nAverage,1,6").x) == 3
    assert len(read("k,x,y\nAda,3,4\nBo,2,5\nMax,1,6").x) == 3


def test_unlabelled_total_is_pointed_out():
    assert "sum of the others" in read("x,y\n3,4\n2,5\n1,6\n6,15").notes[0]


def test_row_with_a_split_number_is_dropped():
    reading = read("x,y\n1,900\n2,1,200\n3,800\n4")
    assert (points(reading), reading.dropped) == ([(1, 900), (3, 800)], 2)
    assert "too many or too few fields: lines 3, 5" in reading.notes[0]


def test_header_wider_than_the_rows():
    text = "a,b,c\n1,2\n3,4\n5,6,7"
    assert points(read(text, "a", "b")) == [(1, 2), (3, 4), (5, 6)]
    assert points(read(text, "a", "c")) == [(5, 7)]


def test_short_row_between_blanks_is_dropped():
    assert points(read("a b c\n1 2 3\n4 6\n7 8 9", "a", "b")) == [(1, 2), (7, 8)]


@pytest.mark.parametrize(
    ("text", "names", "note"),
    [
        ("7,3\n4,5\n6,7", ["column 1", "column 2"], "no header"),
        ("NA,3\n4,5\n6,7", ["column 1", "column 2"], "no header"),
        ("2019,2020\n4,5\n6,7", ["2019", "2020"], "as the column names"),
        ("Title\nsize,2020\n4,5\n6,7", ["size", "2020"], "as the column names"),
        ("land,2019,2020\nA,4,5\nB,6,7", ["land", "2019", "2020"], "as the column names"),
        ("land,450,600\nA,4,5\nB,6,7", ["column 1", "column 2", "column 3"], "no header"),
        (",0,1\n0,4,5\n1,6,7", ["column 1", "0", "1"], "as the column names"),
    ],
)
def test_doubtful_first_row_is_noted(text, names, note):
    assert read_table(text.encode()).names == names
    assert points(read(text))[-2:] == [(4, 5), (6, 7)]
    assert note in read(text).notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"x,y\n", "two columns of numbers"),
        (b"day,y\n2024-01-01,5\n2024-01-02,6", "Dates"),
        (b"day,y\n5 Jan 2024,5\n6 Jan 2024,6", "Dates"),
        (b"x,y\n1,2,5\n2,3,5\n3,4,5", "Expected 2 fields"),
        (b"x,y\n1,5,2,5\n2,5,3,5", "Expected 2 fields"),
        (b"x,y\n1,900\n2,1,200\n3,1,300", "Expected 2 fields"),
        (b"1,900\n2,950\n3,1,200\n4,1,300\n5,1,400", "Expected 3 fields"),
        (b'x,y,z\n1,2,"a\n3,4,b\n5,6,c', "Line 2 has an unclosed quotation mark"),
        (b"1,2\n" * (MAX_ROWS + 1), "250,000 rows"),
        (b"1,2\n" * 2_000_000, "250,000 rows"),
        (b"1," * 400_000, "line longer than"),
        (bytes(MAX_BYTES + 1), "25 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_row_limit_counts_only_data():
    assert len(read(b"Title\n\nx,y\n" + b"1,2\n" * MAX_ROWS + b"\n").x) == MAX_ROWS


def test_read_text_decodes():
    assert read_text("θ0\tθ1\r\n1\t2\r\n".encode("utf-16")) == "θ0\tθ1\n1\t2"
