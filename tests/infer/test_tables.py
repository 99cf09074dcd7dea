from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from designer.base.errors import DesignerError
from designer.infer import parse_sample, read_sample
from designer.project.fixtures import FixtureFile, load_fixture
from designer.project.tables import read_table

ROWS = [
    {"Company": "Larkspur, Ltd", "Code": "007", "Amount": 1234.5, "Share": 12.5, "Due": "2026-12-31"},
    {"Company": "Juniper", "Code": "120", "Amount": -80, "Share": None, "Due": "2026-01-05"},
]


@pytest.mark.parametrize(
    "text",
    [
        'Company,Code,Amount,Share,Due\n"Larkspur, Ltd",007,"€1,234.50",12.5%,12/31/2026\nJuniper,120,(€80.00),,1/5/2026',
        "\ufeffOpen invoices;;;;\r\n;;;;\r\nCompany;Code;Amount;Share;Due;\r\n"
        "Larkspur, Ltd;007;1.234,50 €;12,5 %;31.12.2026;\r\n\r\nJuniper;120;-80,00 €;n/a;05.01.2026;\r\n",
        "Report\n\nCompany\tCode\tAmount\tShare\tDue\nLarkspur, Ltd\t007\t1\u202f234,5 EUR\t12,5%\t2026-12-31\n"
        "Juniper\t120\t−80 EUR\t\t2026-01-05\n",
        "sep=|\nCompany|Code|Amount (€)|Share %|Due\n"
        "Larkspur, Ltd|007|1234.5|12.5|Dec 31, 2026\nJuniper|120|-80|-|5 January 2026",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "export.csv").write_bytes(text.encode())
    sample = read_sample(path)
    assert [list(row.values()) for row in sample.data] == [list(row.values()) for row in ROWS]
    assert list(sample.units.values()) == ["EUR", "%"]


def test_what_is_uncertain_stays_as_it_was_written():
    rows = read_table("When,Price,Card\n01/02/2026,$5,4111111111111111\n03/04/2026,£6,4111111111111112").rows
    assert rows[0] == {"When": "01/02/2026", "Price": "$5", "Card": "4111111111111111"}


def test_pasted_text_is_a_table_only_if_it_looks_like_one():
    assert parse_sample("a\tb\n1\t2\n").data == [{"a": 1, "b": 2}]
    with pytest.raises(DesignerError, match="not valid JSON"):
        parse_sample("Hello, there")


@pytest.mark.parametrize(
    ("text", "cause"), [('a,b\n1,2\n"3,4\n5,6', "t.csv:3: .*quotation mark"), ("a,b\n", "row of data")]
)
def test_a_broken_table_names_the_cause(text, cause):
    with pytest.raises(DesignerError, match=cause):
        read_table(text, Path("t.csv"))


def test_what_a_spreadsheet_adds_round_the_rows_is_not_data():
    table = read_table("Item,Price,Due date\n,$,\nLamp,1.2E+02,46387\nBulb,#DIV/0!,46388\nTotal,120,")
    assert [list(row.values()) for row in table.rows] == [
        ["Lamp", 120, "2026-12-31"],
        ["Bulb", None, "2027-01-01"],
    ]
    assert table.units == {"Price": "USD"}


def test_rows_of_totals_are_named_and_a_company_called_total_stays():
    rows = "Campaign,Status,Clicks\nBrand,On,1\nTotal Energies,--,2\n"
    table = read_table(rows + "Total: Search,--,3\nTotal: Account,--,3")
    assert (len(table.rows), table.totals) == (2, ["Total: Search", "Total: Account"])
    assert "Total: Search" in parse_sample(rows + "Total: Search,--,3").notes[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$5.00", "$ (3.00)", "$ -", "(2 $)"], [5, -3, 0, -2]),
        (["+5.2%", "-1%"], [5.2, -1]),
        (["80.25-", "3", "#NUM!"], [-80.25, 3, None]),
        (["+49 170 123", "+14155550100"], ["+49 170 123", "+14155550100"]),
        (["(5", "6"], ["(5", "6"]),
        (["12/31/26", "1/5/26"], ["2026-12-31", "2026-01-05"]),
        (["31-Dec-26", "5-Jan-26"], ["2026-12-31", "2026-01-05"]),
        (["1/2/26", "3/4/26"], ["1/2/26", "3/4/26"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["46085.6041666667"], ["2026-03-04T14:30:00"]),
    ],
)
def test_cells_in_the_formats_of_spreadsheets(cells, values):
    rows = read_table("Name,Created\n" + "\n".join(f"x,{cell}" for cell in cells)).rows
    assert [row["Created"] for row in rows] == values


@pytest.mark.parametrize(
    ("top", "headings"),
    [
        ("Exported,2026-01-01\nName,City,Sales", ["Name", "City", "Sales"]),
        ("Name,City,Sales\n,-,$", ["Name", "City", "Sales"]),
        (",City,Sales", ["Column 1", "City", "Sales"]),
        ("Name,City", ["Name", "City", "Column 3"]),
    ],
)
def test_the_headings_are_found_and_no_row_is_lost(top, headings):
    rows = read_table(f"{top}\nA,Rome,1\nB,Oslo,2").rows
    assert rows == [dict(zip(headings, row, strict=True)) for row in (("A", "Rome", 1), ("B", "Oslo", 2))]


def test_a_first_row_of_text_that_may_be_a_record_is_named():
    assert 'row 1, which starts with "Ann"' in read_table("Ann,Rome\nBo,Oslo").notes[0]
    assert not read_table("First name,Home\nAnn,Rome\nBo,Oslo").notes


def test_a_pivot_table_and_a_markdown_table():
    assert parse_sample(",n\nA,1\nB,2").data == [{"Column 1": "A", "n": 1}, {"Column 1": "B", "n": 2}]
    assert parse_sample("| a | b |\n|---|---:|\n| x | 1 |").data == [{"a": "x", "b": 1}]


def test_a_workbook_is_told_from_text_in_another_encoding(tmp_path):
    (tmp_path / "sales.xlsx").write_bytes(b"PK\x03\x04\xff")
    with pytest.raises(DesignerError, match="workbook is damaged"):
        read_sample(tmp_path / "sales.xlsx")


def values(text):
    return [list(row.values()) for row in read_table(text).rows]


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        ("Item;Kg\nA;1.250\nB;0.375", [1.25, 0.375], None),
        ('Item,Kg\nA,"0,125"\nB,"1,250"', [0.125, 1.25], None),
        ("Item;Kg\nA;7\nB;1.250", [7, 1250], 'B3, "1.250" under Kg, was read as 1250 and could be 1.25'),
        ("Name,Born\nA,12/31/65\nB,1/2/03", ["1965-12-31", "2003-01-02"], "B2"),
        ("Name,DOB\nA,31-Dec-40", ["1940-12-31"], "B2"),
        ("Name,Expires\nA,12/31/55", ["2055-12-31"], "B2"),
        ("Name,When\nA,1/1/2026\nB,1/2/2026", ["1/1/2026", "1/2/2026"], "B3"),
        ("Name,Release\nA,1.10\nB,1.2", ["1.10", "1.2"], None),
        ("Name,Driver\nA,1.10\nB,1.1", ["1.10", "1.1"], "B2"),
        ("Name,Price\nA,1.10\nB,1.1", [1.1, 1.1], None),
        ("Name,Due\nA,42000\nB,45500.50", [42000, 45500.5], "B2"),
        ("Name,Paid to date\nA,42001\nB,42017", [42001, 42017], None),
        ("Name,Score\nA,absent\nB,3\nC,4", ["absent", "3", "4"], "B2"),
    ],
)
def test_a_column_is_settled_by_its_cells_or_its_doubt_is_named(text, column, said):
    assert [row[1] for row in values(text)] == column
    notes = read_table(text).notes
    assert notes[0].startswith(said) if said else notes == []


@pytest.mark.parametrize(
    "text",
    [
        "Region,Sales\nNorth,100\nSouth,200\nTotal,300\nSource: ERP",
        "Region,Sales\nNorth,100\nSouth,200\nTotal revenue,300\n\nFigures are unaudited,",
        "Region,Sales\nNorth,100\nSouth,200\n,300",
        "Region,Sales\nAll regions,300\nNorth,100\nSouth,200",
        "Region,Sales\nNorth,100\nSubtotal,100\nSouth,200\nSouth total,200\nGrand total,300\nAverage,150",
        "Region,Sales\nNorth,100\nSouth,200\n\nProduct,Units\nLamp,3",
        "Region,Sales\n\nNorth,100\n\nSouth,200\nSource: ERP, March, unaudited",
        "Acme Ltd,Confidential\nRegion,Sales\nNorth,100\nSouth,200",
        "Sales report,Q1 2026\nRegion,Sales\nNorth,100\nSouth,200",
        "Account;DE12 3456\nHolder;A. Meier\nBank;Nord\n\nRegion;Sales\nNorth;100\nSouth;200",
    ],
)
def test_only_the_records_are_kept_and_the_rest_is_named(text):
    table = read_table(text)
    assert table.rows == [{"Region": "North", "Sales": 100}, {"Region": "South", "Sales": 200}]
    assert table.notes


def test_a_total_is_told_by_the_figures_after_its_label():
    assert len(values("R,Sales,Rate,Avg\nN,100,5%,3\nS,200,6%,4\nTotal revenue,300,5.5%,3.5")) == 2
    assert len(values("Id,Film\n1,Up\n2,Heat\n3,Total Recall")) == 3


def test_a_bank_statement_starts_at_its_headings():
    top = "Account;DE12 3456\nHolder;A. Meier\nBalance;1.200,00\n\nDate;Text;Amount\n"
    assert parse_sample(top + "31.01.2026;Rent;-800,50").data == [
        {"Date": "2026-01-31", "Text": "Rent", "Amount": -800.5}
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Firm,Sales\nShell,100\nBP,200\nTotal Energies,250",
        "Firm,Sales\nShell,100\nBP,200\nEni,",
        "Firm,2025,2026\nShell,1,2\nBP,3,4\nEni,4,6",
        "Shoe,38,40,42\nA,1,2,3\nB,3,4,5\nC,0,0,1",
        "Name,City,Note\nAnn,Rome\nBob,Oslo,late\nCy,Bern",
    ],
)
def test_no_record_is_taken_for_a_total_a_remark_or_headings(text):
    assert [row[0] for row in values(text)] == [line.split(",")[0] for line in text.split("\n")[1:]]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", "Name,Amount\nAlice,1,250.50", ":2: .*If 1,250.50 is one number"),
        ("t.csv", "Name,City\nAnn,Rome\nLee, Jr,Oslo", ":3: this row has 3 cells"),
        ("t.csv", "Alice,250\nBob,300", ":1: the table has no headings: B1"),
        ("t.csv", "Ann,ann@example.com\nBo,bo@example.com", ":1: the table has no headings: B1"),
        ("t.csv", "Name,N\nA,1\nB,\0", ":3:3: .*NUL"),
        ("t.txt", "# People\n- name: Lee, Ann\n  tags: a, b\n", ":2: this looks like YAML"),
        ("t.txt", 'title = "a, b"\n[owner]\ntags = ["a", "b"]\n', ":1: this looks like TOML"),
        ("t.txt", '[owner]\ntags = ["a", "b"]\n', ":1: this looks like TOML"),
        ("t.txt", '// People\n{\n"a": 1,\n"b": 2,\n"c": 3}', ":1:1: JSON allows no comments"),
        ("t.txt", 'HTTP/2 200\ndate: Mon, 1 Jan\n\n{"a": 1,\n"b": 2}', ":1: these are HTTP headers"),
    ],
)
def test_what_is_no_clean_table_is_refused_with_its_line(name, text, cause):
    with pytest.raises(DesignerError, match=cause):
        parse_sample(text, Path(name))


def test_a_table_too_large_as_json_is_refused_before_the_rest_is_read():
    with pytest.raises(DesignerError, match="over the limit of 32 MB"):
        read_table("h" * 40_000 + ",b\n" + "x,1\n" * 1000 + '"never closed')


def test_a_workbook_gives_its_values_and_the_units_of_its_formats(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Invoices")
    for row in (["Open invoices"], [], list(ROWS[0])):
        sheet.append(row)
    sheet.append(["Larkspur, Ltd", 7, 1234.5, 0.125, datetime(2026, 12, 31)])
    sheet.append(["Juniper", 120, -80, None, datetime(2026, 1, 5)])
    sheet.append(["Total", None, 1154.5])
    for column, style in zip("BCD", ("000", "#,##0.00 [$€-407]", "0%"), strict=True):
        for cell in sheet[column]:
            cell.number_format = style
    book.save(path := tmp_path / "invoices.xlsx")
    sample = read_sample(path)
    assert (sample.data, sample.units) == (ROWS, {"Amount": "EUR", "Share": "%"})
    assert sample.notes[0].startswith('Read the sheet "Invoices"')
    assert load_fixture(FixtureFile("invoices", path)).data == ROWS

    del book["Sheet"]
    sheet["C5"] = "=C4*2"
    book.save(path)
    with pytest.raises(DesignerError, match="formula in C5 has no saved result"):
        read_sample(path)
