from pathlib import Path

import pytest

from designer.base.errors import DesignerError
from designer.infer import parse_sample, read_sample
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


def test_a_pivot_table_and_a_markdown_table():
    assert parse_sample(",n\nA,1\nB,2").data == [{"Column 1": "A", "n": 1}, {"Column 1": "B", "n": 2}]
    assert parse_sample("| a | b |\n|---|---:|\n| x | 1 |").data == [{"a": "x", "b": 1}]


def test_a_workbook_is_told_from_text_in_another_encoding(tmp_path):
    (tmp_path / "sales.xlsx").write_bytes(b"PK\x03\x04\xff")
    with pytest.raises(DesignerError, match="Export the sheet as CSV"):
        read_sample(tmp_path / "sales.xlsx")
