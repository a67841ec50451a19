"""Workbooks read as the same sheet in CSV would, and an exported one reads back the same."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest

from engine.common import limits
from engine.common.errors import MazeError
from engine.exchange import exported_rows, monster_sheet, workbooks
from engine.model.state import Gear, Kind
from engine.rules.bestiary import built_in
from tests.support.terminal import ROOT

SAVED = ROOT / "tests" / "fixtures" / "workbooks"  # by LibreOffice 7.4


def workbook(hidden="", **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.remove(book.active)
    book.save(out := io.BytesIO())
    return out.getvalue()


def exported(kinds):
    return workbooks.written("Bestiary", exported_rows.of_bestiary(kinds))


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_as_a_spreadsheet_saves_it(ending):
    kinds, remarks = monster_sheet.read((SAVED / f"monsters.{ending}").read_bytes())
    assert kinds == (
        Kind("Łowca", 3, 3, "1200", resists=("bow", "fire"), notes="Two  spaces,\ntwo lines."),
        Kind("007", 2, max_hp="2d6", notes="=1+1\nSeen: 2024-01-02"),
        Kind("Wolf", 1, max_hp="7"),
    )
    assert [one for one in remarks if "not read" in one] == ["The sheet Old was not read. It is a hidden sheet."]


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_a_formulas_error_is_never_an_empty_cell(ending):
    with pytest.raises(MazeError, match=r"^row 3, Level: Found #DIV/0!"):
        monster_sheet.read((SAVED / f"error.{ending}").read_bytes())


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"A": [["Name", "Level"], ["Imp", "=1+1"]]}, "Cell B2 of A is a formula with no result"),
        ({"A": [["Name", "HP"], ["Imp", date(2024, 1, 6)]]}, 'row 2, HP: Found "2024-01-06"'),
        ({"A": [["Name", "Level"], ["Imp", 2.5]]}, "row 2.*2.5"),
        ({"A": [["Name", "Level"], ["Imp", 1], [], ["K9"]]}, 'row 4: "K9" is alone'),
        ({"A": [["Name"], ["Imp"]], "B": [["Name"], ["Imp"]]}, "row 2 of B: Imp is on row 2 of A too"),
        ({"A": [["name,level"], ["Imp,3"]]}, "row 1: The whole row is in one cell"),
        ({"A": [["Notes"]], "B": [["Name"]]}, "A was not read. No row of headings.*\n.*B was not read.*no monsters"),
        ({"A": []}, "column called name"),
    ],
)
def test_a_refusal_names_its_place(sheets, cause):
    with pytest.raises(MazeError, match=cause):
        monster_sheet.read(workbook(**sheets))


def test_a_small_file_cannot_stand_for_an_endless_one(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 200_000)
    with zipfile.ZipFile(SAVED / "error.ods") as source, zipfile.ZipFile(out := io.BytesIO(), "w") as endless:
        for name in source.namelist():
            row = b"<table:table-row "
            endless.writestr(name, source.read(name).replace(row, row + b'table:number-rows-repeated="999999999" ', 1))
    for raw in (out.getvalue(), workbook(A=[["x" * 30_000 + str(at)] for at in range(9)])):
        with pytest.raises(MazeError, match="too large"):
            monster_sheet.read(raw)


def test_text_stays_text_and_reads_back_the_same():
    texts = ["=1+1", "@SUM(A1)", "'=1", '="007"', "007", "1e5", "#N/A", "Total", "# x", "TRUE", "_x0041_", "a\uffff"]
    kinds = (*(Kind(one, weapons=(Gear(one),), notes=f"{one}\n{one}", origin=one) for one in texts), *built_in())
    raw = exported(kinds)
    assert monster_sheet.read(raw)[0] == kinds
    rows = list(openpyxl.load_workbook(io.BytesIO(raw)).active.rows)
    assert {cell.data_type for row in rows for cell in row if isinstance(cell.value, str)} == {"s"}
    assert [cell.value for cell in rows[1][:3]] == ["=1+1", 1, 6]


def test_notes_too_long_for_a_cell_are_refused_and_never_cut():
    with pytest.raises(MazeError, match=r"notes of Imp.*32,767"):
        exported([Kind("Imp", notes="x" * 32_768)])


def test_the_party_in_a_workbook_holds_secrets_only_with_all(session, tmp_path):
    for line in ("condition ann Cursed secret", "export party to open.xlsx", "export party to mine.xlsx all"):
        session.type(line)
    cells = (str(list(openpyxl.load_workbook(tmp_path / f"{one}.xlsx").active.values)) for one in ("open", "mine"))
    assert [("Ann" in one, "Cursed" in one) for one in cells] == [(True, False), (True, True)]


def test_a_bestiary_goes_from_one_campaign_to_another(campaign_of, session):
    session.type("export bestiary to b.xlsx")
    assert campaign_of("other", None, "import b.xlsx").campaign.bestiary == session.campaign.bestiary
