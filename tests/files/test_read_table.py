"""Files as people save them give the clean file's numbers, or a message that names the cause."""

import datetime
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

import lecture_lib as ll
from lecture_lib.files import grid

SAMPLES = Path(__file__).with_name("samples")
AREA, RENT = [31.5, 44.0, 52.5, 68.0, 75.5, 39.0], [950, 1210, 1340, 1720, 1790, 1020]
EXPECTED = {"x": [1.5, 2.25, 4.0], "y": [950, 1210, 13400]}


@pytest.fixture
def read(tmp_path):
    def read_content(content, **options):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ll.read_table(path, **options)

    return read_content


@pytest.fixture
def save(tmp_path):
    def save_workbook(change=lambda sheet: None, **sheets):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        change(sheet)
        workbook.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save_workbook


@pytest.mark.filterwarnings("ignore:Left out rows 6 and 7")
@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("[cem]*")) + sorted(SAMPLES.glob("ti*")), ids=lambda p: p.stem
)
def test_samples_give_the_same_regression(path):
    fit = ll.lm(x="area (m²)", y="rent", data=ll.read_table(path))
    assert [fit.slope, fit.intercept] == approx(np.polyfit(AREA, RENT, 1))


def test_a_typo_is_refused_by_the_fit_that_uses_it(capsys):
    flats = ll.read_table(SAMPLES / "typo.csv")
    assert "'5z.5' in line 4" in capsys.readouterr().out
    with pytest.raises(ValueError, match=r"'area \(m²\)'.*row 2.*'5z\.5'"):
        ll.lm(x="area (m²)", y="rent", data=flats)
    assert ll.lm("rent ~ 1", flats).n == 6


def test_a_clean_file_needs_no_remark(capsys):
    assert ll.read_table(SAMPLES / "clean.csv").equals(pd.read_csv(SAMPLES / "clean.csv"))
    ll.read_table(SAMPLES / "excel_german.csv", quiet=True)
    assert not capsys.readouterr().out


LAYOUTS = {
    "pipes": "x|y\n1.5|950\n2.25|1210\n4|13400",
    "markdown": "| x | y |\n|--:|---|\n| 1.5 | 950 |\n| 2.25 | 1210 |\n| 4 | 13400 |\n",
    "old Mac": "x,y\r1.5,950\r2.25,1210\r4,13400\r",
    "Excel's hint": "sep=;\nx;y\n1,5;950\n2,25;1.210\n4;13.400\n",
    "Swiss": "x;y\n1.5;950\n2.25;1'210\n4;13'400\n",
    "French": "x;y\n1,5;950 €\n2,25;1\u202f210 €\n4;13\u00a0400 €\n",
    "quoted commas": 'x,y\n"1,5",950\n"2,25",1210\n4,13400\n',
    "units in cells": "x,y\n1.5 kg,950\n2.25 kg,1210\n4 kg,13400\n",
    "spaces": "x y\n1.5 950\n2.25 1210\n4 13400\n",
    "numpy": "# x y\n1.5e+00 9.5e+02\n2.25e+00 1.21e+03\n4e+00 1.34e+04\n",
    "R": '"x" "y"\n"1" 1.5 950\n"2" 2.25 1210\n"3" 4 13400\n',
    "pandas": ",x,y\n0,1.5,950\n1,2.25,1210\n2,4,13400\n",
    "aligned": "Our survey\n\ntown name     x      y  note\n---------  ----  -----  ----\n"
    "New York    1.5    950\nRome       2.25   1210  old\nLa Paz        4  13400\n",
    "metadata": "Author,Ann\nYear,2026\n\nx,y\n1.5,950\n2.25,1210\n4,13400\n",
    "two headers": "size,money\nx,y\n1.5,950\n2.25,1210\n4,13400\n",
    "units row": "x,y\nm²,(euros)\n1.5,950\n2.25,1210\n4,13400\n",
    "dashes": "x,y\n-,-\n1.5,950\n2.25,1210\n4,13400\n",
    "comments": "# by Ann\nx,y\n1.5,950\n# day two\n2.25,1210\n4,13400\n",
    "names again": "x,y\n1.5,950\nx,y\n2.25,1210\n4,13400\n",
    "footnote": "x,y\n1.5,950\n2.25,1210\n4,13400\n\nSource: our survey\n",
    "totals": "id,x,y\na,1.5,950\nb,2.25,1210\nc,4,13400\nTotal,,15560\nMean,2.58,5187\n",
    "empty columns": ",,x,,y,\n,,1.5,,950,\n\n,,2.25,,1210,\n,,4,,13400,\n",
    "details": "Instrument,UV-1800\nWavelength,540\nx,y\n1.5,950\n2.25,1210\n4,13400\n",
    "details with colons": "Name:,Ann Lee\nDate:,2026-03-04\nx,y\n1.5,950\n2.25,1210\n4,13400\n",
    "electric units": "x,y\nV,mA\n1.5,950\n2.25,1210\n4,13400\n",
    "years under names": "id,x,y\n,2020,2020\na,1.5,950\nb,2.25,1210\nc,4,13400\n",
    "R's print": "     x     y\n1 1.50   950\n2 2.25  1210\n3 4.00 13400\n",
    "R with commas": '"x","y"\n"Mazda RX4",1.5,950\n"Fiat",2.25,1210\n"Volvo",4,13400\n',
    "two spaces": "first name  x  y\nAnn Lee  1.5  950\nBo  2.25  1210\nCy  4  13400\n",
    "runs of tabs": "name\t\tx\ty\nAnn\t\t1.5\t950\nAlexandria\t2.25\t1210\nBo\t\t4\t13400\n",
    "total first": "id,x,y\nTotal,7.75,15560\na,1.5,950\nb,2.25,1210\nc,4,13400\n",
    "statistics": "id,x,y\na,1.5,950\nb,2.25,1210\nc,4,13400\n"
    "Median,2.25,1210\nSD,1.28,7114\nn,3,3\n",
    "total among numbers": "x,y\n1.5,950\n2.25,1210\n4,13400\nTotal,15560\n",
    "unlabelled total": "id,x,y\na,1.5,950\nb,2.25,1210\nc,4,13400\n,7.75,15560\n",
    "full width": "x,y\n１．５,950\n2.25,1210\n4,13400\n",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(read, name):
    assert read(LAYOUTS[name])[["x", "y"]].to_dict("list") == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    assert list(read("Größe €,µ\n1,2\n3,4\n".encode(encoding))) == ["Größe €", "µ"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("(1.5)|−2|3-|+4|-$5|$-6", [-1.5, -2, -3, 4, -5, -6]),
        ("45%|5.5 %|-100%|0", [0.45, 0.055, -1, 0]),
        ("20°C|-3.5°C", [20, -3.5]),
        ("2 weeks|3 weeks", [2, 3]),
        ("1,234,567|12,34,567|1,210", [1234567, 1234567, 1210]),
        ("0,125|1,210", [0.125, 1.21]),
        ("$1,210|$950", [1210, 950]),
        ("1.234,5|1e3|2,5E-1", [1234.5, 1000, 0.25]),
        ("1|NA|n/a|#N/A|#DIV/0!|?|-|—|.|null|2", [1, *[np.nan] * 9, 2]),
        ("0.1|0.30000000000000004", [0.1, 0.1 + 0.2]),
    ],
)
def test_numbers(read, cells, values):
    table = read("name\tv\n" + "".join(f"a\t{cell}\n" for cell in cells.split("|")))
    np.testing.assert_array_equal(table["v"], values)


@pytest.mark.parametrize("cells", ["$1|$2|€3", "10%|20%|30", "1|2|3 k", "1 kg|2 kg|3 lb", "1|2|<3"])
def test_a_number_of_another_kind_is_never_mixed_in(read, cells):
    table = read("y,v\n" + "".join(f"{i},{cell}\n" for i, cell in enumerate(cells.split("|"))))
    with pytest.raises(ValueError, match=r"'v'.*row [02]"):
        ll.lm("y ~ v", table)


@pytest.mark.parametrize(
    "cells",
    [
        "2026-04-03|2026-04-13", "2026/4/3|2026/4/13", "03/04/2026|13/04/2026", "4/3/26|4/13/26",
        "03.04.2026|13.04.2026", "3 Apr 2026|13-Apr-26", "April 3, 2026|Apr 13 2026",
        "2026-04-03T02:00+02:00|2026-04-13 00:00:00", "4/3/2026 12:00 AM|4/13/2026 0:00",
    ],
)  # fmt: skip
def test_dates(read, cells):
    table = read("day\ty\n" + "".join(f"{cell}\t1\n" for cell in cells.split("|")))
    assert list(table["day"]) == [pd.Timestamp(2026, 4, 3), pd.Timestamp(2026, 4, 13)]


@pytest.mark.parametrize(
    ("content", "message", "option", "first"),
    [
        ('v,y\n"1,210",1\n950,2\n', "'v', '1,210' in line 2.*decimal=", {"decimal": "."}, 1210),
        ("v;y\n1.210;1\n950;2\n", r"'1\.210' in line 2.*decimal=", {"decimal": "."}, 1.21),
        ("v;y\n1,5;1\n2.5;2\n", "mixes decimal points", {"decimal": "."}, "1,5"),
        (
            "v,y\n03/04/2026,1\n",
            "03/04/2026.*dayfirst=",
            {"dayfirst": True},
            pd.Timestamp(2026, 4, 3),
        ),
        ("v,y\n1,2\n".encode("utf-16-le"), "encoding=", {"encoding": "utf-16-le"}, 1),
    ],
)
def test_two_readings_are_settled_by_an_option(read, content, message, option, first):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **option)["v"][0] == first


def test_other_options(read):
    assert read("1,2\n3,4\n").shape == (2, 2)
    assert list(read("1,2\n3,4\n", header=True)) == ["1", "2"]
    assert list(read("a,b\nc,d\n1,2\n", header=1)) == ["a", "b"]
    assert list(read("town,2025,2026\nA,1,2\nB,3,4\n")) == ["town", "2025", "2026"]
    assert read("x,y\n-999,1\n2,3\n", missing=-999)["x"].isna().tolist() == [True, False]
    assert len(read(LAYOUTS["totals"], totals=True)) == 5
    assert list(read("площадь:y\n1:2\n".encode("cp1251"), encoding="cp1251", separator=":")) == [
        "площадь",
        "y",
    ]


def test_what_only_looks_special_is_kept(read):
    assert len(read("rating,y\nGood,7\nPoor,1\nAverage,5\n")) == 3
    assert len(read("x,y\n1,1\n2,2\n3,3\n")) == 3
    assert list(read("x\n1,5\n2,5\n3,5\n")["x"]) == [1.5, 2.5, 3.5]
    assert list(read("town\nNew York\nRome\nOslo\n")["town"]) == ["New York", "Rome", "Oslo"]
    assert list(read("pet,y\nNone,1\ncat,2\nNA,3\n")["pet"].fillna("gap")) == ["None", "cat", "gap"]
    assert list(read("x,x\n1,2\n")) == ["x", "x (2)"]


def test_what_may_or_may_not_be_a_total_is_kept_and_named(read, capsys):
    assert len(read("x,y\n0,0\n5,10\n10,20\n15,30\n30,60\n")) == 5
    assert "Kept line 6" in capsys.readouterr().out
    assert len(read("film,x,y\nAlien,10,5\nUp,20,7\nJaws,30,9\nMean Girls,20,8\n")) == 4


@pytest.mark.parametrize(
    "names", ["name,height", "sample,260nm", "country,2020", "# of rooms,rent", "student,1st"]
)
def test_names_are_found(read, names):
    first = "absent" if names == "name,height" else 160
    assert list(read(f"{names}\nAnn,{first}\nBob,170\nCy,180\nDi,165\n")) == names.split(",")


@pytest.mark.parametrize("code", ["-999", "-999.00", "-9.99E+02"])
def test_a_code_for_missing_is_matched_by_value(read, code):
    assert read(f"x,y\n1,2.5\n2,{code}\n", missing=-999)["y"].isna().tolist() == [False, True]


def test_a_guess_at_thousands_or_a_century_is_said(read, capsys):
    read("x\ty\n2.1\t15/03/55\n3,900\t16/03/70\n")
    output = capsys.readouterr().out
    assert "Read '3,900' in line 3 as 3900" in output
    assert "1969 to 2068" in output


def test_durations_and_a_typed_percentage_in_a_workbook(save):
    rows = [[45, datetime.timedelta(hours=6)], ["50%", datetime.timedelta(hours=12)]]
    table = ll.read_table(save(S=[["y", "t"], *rows, [60, datetime.timedelta(days=2)]]))
    assert list(ll.lm("t ~ 1", table).y) == [0.25, 0.5, 2]
    with pytest.raises(ValueError, match="'50%'"):
        ll.lm("y ~ t", table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,950\n2,1,210\n3,990\n", "Line 3 has more fields"),
        ("week,sales\n1,1,200\n2,1,350\n3,2,100\n", "Line 2 has more fields"),
        ("x\ty\n1\t2\t0.1\n2\t4\t0.1\n3\t7\t0.2\n", "Line 2 has more fields"),
        ("x,y\n31,5,950\n44,0,1210\n", "Line 2 has more fields"),
        ("x,y\n" + "1,2\n" * 40_000 + "1,2,3,4\n", "Line 40002 has more fields"),
        ('x,y\n1,2\n"3,4\n5,6\n', "Line 3 opens a quotation mark"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", "Line 3 has fewer values"),
        ("<!doctype html><table>", "web page"),
        (b"PK\x03\x04 and no more", "damaged"),
        ("," * 3_000 + "x\n", "limits are"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_missing_file_gets_the_nearest_name():
    with pytest.raises(ValueError, match=r"Did you mean 'clean\.csv'"):
        ll.read_table(SAMPLES / "claen.csv")


def test_a_workbook(save, capsys):
    day = datetime.date(2026, 4, 3)
    rows = [["Flats"], [], [None, "g", "x", "y", "day"], [None, "a", 1.5, 950, day]]
    rows += [[None, None, "2,25", 1210, day], [None, "b", 4, 13400, "2026-04-03"]]
    path = save(lambda sheet: sheet.merge_cells("B4:B5"), About=[["Read me"]], Data=rows)
    expected = {"g": list("aab"), **EXPECTED, "day": [pd.Timestamp(day)] * 3}
    assert ll.read_table(path).to_dict("list") == expected
    assert "Read the sheet 'Data'" in capsys.readouterr().out
    assert ll.read_table(path, sheet=1).to_dict("list") == expected
    with pytest.raises(ValueError, match="Did you mean 'Data'"):
        ll.read_table(path, sheet="data")


def test_a_workbooks_own_numbers_are_never_in_doubt(save):
    assert ll.read_table(save(S=[["x", "y"], [1.234, "1,5"], [2.345, "2,5"]]))["x"][0] == 1.234


def test_past_the_limits(tmp_path, save):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(grid.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        ll.read_table(tmp_path / "big.csv")
    with pytest.raises(ValueError, match="1,048,576 rows and 16,384 columns"):
        ll.read_table(save(lambda sheet: sheet.cell(2**20, 2**14, "x"), S=[["x"], [1]]))
    with (
        zipfile.ZipFile(
            tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as part,
    ):
        for _ in range(501):
            part.write(bytes(10**6))
    with pytest.raises(ValueError, match="unpacks to 501 MB"):
        ll.read_table(tmp_path / "big.xlsx")
