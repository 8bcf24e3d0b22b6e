"""Checks that each way of saving a table gives the same responses, or a clear error."""

import csv
import gzip
import io
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from irtbook.data import limits
from irtbook.data.formats import delimited
from irtbook.data.formats import opening as formats
from irtbook.errors import DataError, IrtbookError

CLEAN = "id,land,age,A,B,C\n7,NA,20.5,1,2,3\n8,Côte,31,4,,5\n9,None,42,2,2,1\n"
CODES = [[0, 1, 2], [3, -1, 4], [1, 1, 0]]
LABELS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
COVARIATES = ["land", "age"]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def clean_frame():
    return pd.read_csv(io.StringIO(CLEAN), keep_default_na=False, na_values=[""])


def assert_clean(keyed):
    responses = keyed.responses
    assert responses.codes.tolist() == CODES
    assert (responses.ids.tolist(), responses.items) == ([7, 8, 9], ("A", "B", "C"))
    expected = {"land": ["NA", "Côte", "None"], "age": [20.5, 31, 42]}
    assert responses.covariates.to_dict("list") == expected


SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces for commas": CLEAN.replace(",,", ",NA,").replace(",", " "),
    "semicolons and decimal commas": SEMICOLONS.replace(";4;", ";4,0;"),
    "Excel's sep line": "sep=;\n" + SEMICOLONS,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ô", "o\u0302"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "titles": 'Survey, spring,,,,\n"Two\nlines"\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n8", "\n\n,,,,,\n  \n8") + ",,,,,\n\n",
    "remarks": CLEAN + "\nExported on Monday\n",
    "a padded remark": CLEAN + "Exported on Monday,,,,,\n",
    "decimals": CLEAN.replace("7,", "7.0,").replace(",4,", ",4.0,").replace(",5\n", ",5E+00\n"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0"),
    "a space before quotes": CLEAN.replace(",Côte", ', "Côte"'),
    "a comma after each row": CLEAN.replace("\n", ",\n").replace("C,\n", "C\n"),
    "a comma after the header": CLEAN.replace("C\n", "C,\n"),
    "a comma after one row": CLEAN.replace("3\n", "3,\n"),
    "an unnamed first column": "," + CLEAN.strip().replace("\n", "\nx,"),
    "names in another case": CLEAN.replace("id,land,age,A,B,C", "ID,Land,AGE,a,b,c"),
    "R's NA": CLEAN.replace(",,", ",NA,"),
    "full-width digits": CLEAN.replace("31,4", "３１,４"),
    "two files joined": CLEAN.replace("\n9", "\n\ufeffid,land,age,A,B,C\n9"),
    "a comment over two lines": CLEAN.replace("\n", ",\n").replace("3,\n", '3,"a ""b"",\nc"\n'),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_form_of_text_file_gives_the_same_responses(read, form):
    assert_clean(read(SAVED[form], covariates=COVARIATES))


def test_values_that_look_like_names_do_not_move_the_header(read):
    assert len(read("land,Q1,Q2\nUS,1,2\nID,3,4\n", items=["Q*"]).responses) == 2
    content = "id,item,resp,rt\n" + "".join(f"4,{item},3,2\n" for item in range(1, 5))
    assert read(content, items=["1..4"]).responses.codes.tolist() == [[2] * 4]


def test_what_is_skipped_is_counted(read):
    keyed = read("Title\n" + SAVED["empty rows"] + "Exported on Monday\n")
    assert sorted(map(str, keyed.dropped)) == [
        "1 row above the column names",
        "1 row holding only a remark",
        "5 rows left empty",
    ]
    assert keyed.rows_read == 3


def test_a_legacy_encoding_can_be_named(read):
    content = CLEAN.replace("Côte", "Łódź").encode("cp1250")
    keyed = read(content, encoding="windows-1250", covariates=["land"])
    assert keyed.responses.covariates["land"][8] == "Łódź"


WRITERS = {
    "xlsx": lambda frame, path: frame.to_excel(path, index=False, startrow=2, startcol=1),
    "parquet": lambda frame, path: (
        frame.astype({"land": "category"}).set_index("id").to_parquet(path)
    ),
    "sav": pyreadstat.write_sav,
    "dta": pyreadstat.write_dta,
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_other_formats_are_known_by_their_content(read, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(formats, "_BATCH_CELLS", 6)
    path = tmp_path / f"answers.{suffix}"
    WRITERS[suffix](clean_frame(), path)
    assert_clean(read(path.read_bytes(), "download", covariates=COVARIATES))
    with pytest.raises(DataError, match="cannot be read"):
        read(path.read_bytes()[: path.stat().st_size // 2])


def test_a_column_may_be_empty_for_a_whole_batch(read, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "_BATCH_CELLS", 1)
    frame = clean_frame().assign(day=[None, None, date(2024, 3, 1)])
    pyreadstat.write_sav(frame, tmp_path / "a.sav")
    covariates = read(None, "a.sav", covariates=["day"]).responses.covariates
    assert covariates["day"].dropna().to_dict() == {9: "2024-03-01"}


def test_spss_brings_labels_texts_and_missing_codes(read, tmp_path):
    pyreadstat.write_sav(
        pd.DataFrame({"A": [1, 5, 9], "B": [2, 2, 2], "C": [3, 4, 5], "sex": [1, 2, 2]}),
        tmp_path / "a.sav",
        column_labels={"A": "I plan ahead"},
        variable_value_labels={
            **{item: dict(enumerate(LABELS, start=1)) for item in "ABC"},
            "sex": {1: "M", 2: "F"},
        },
        missing_ranges={"A": [9]},
    )
    for declared in ({"scale": "1-5"}, {"scale": None, "labels": LABELS}):
        keyed = read(None, "a.sav", covariates=["sex"], **declared)
        assert keyed.responses.codes.tolist() == [[0, 1, 2], [4, 1, 3], [-1, 1, 4]]
    assert keyed.texts == {"A": "I plan ahead"}
    assert keyed.responses.covariates["sex"].tolist() == ["M", "F", "F"]


def test_spss_answers_are_read_by_label_or_by_code_but_not_both(read, tmp_path):
    frame = pd.DataFrame({"A": [1, 2, 3]})
    for file, labels in {
        "words.sav": ["High", "Medium", "Low"],
        "numerals.sav": ["None", "1", "2"],
    }.items():
        coded = {"A": dict(enumerate(labels, start=1))}
        pyreadstat.write_sav(frame, tmp_path / file, variable_value_labels=coded)
    declared = {"items": ["A"], "scale": "1-3"}
    assert read(None, "numerals.sav", **declared).responses.codes.tolist() == [[0], [1], [2]]
    keyed = read(None, "words.sav", labels=["Low", "Medium", "High"], **declared)
    assert keyed.responses.codes.tolist() == [[2], [1], [0]]
    with pytest.raises(DataError, match=r"'High' .*row 1 of column A"):
        read(None, "words.sav", labels=["Low", "Medium", "Top"], **declared)


def test_the_sheet_is_the_one_with_the_items_or_is_asked_for(read, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"About": ["A survey"]}).to_excel(book, sheet_name="Notes")
        clean_frame().to_excel(book, sheet_name="Spring")
    assert_clean(read(None, "a.xlsx", covariates=COVARIATES))
    with pd.ExcelWriter(tmp_path / "a.xlsx", mode="a") as book:
        clean_frame().head(1).to_excel(book, sheet_name="Autumn")
    with pytest.raises(DataError, match=r"Spring, Autumn.*`sheet: Spring`"):
        read(None, "a.xlsx")
    assert len(read(None, "a.xlsx", sheet="autumn").responses) == 1
    with pytest.raises(DataError, match="no sheet 'Fall', only Notes"):
        read(None, "a.xlsx", sheet="Fall")


def test_errors_number_rows_as_excel_does(read, tmp_path):
    book = openpyxl.Workbook()
    for cell, value in {"B3": "A", "C3": "B", "D3": "C", "B4": 1, "C6": "#REF!"}.items():
        book.active[cell] = value
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(DataError, match=r"#REF!.*row 6 of column B"):
        read(None, "a.xlsx")


QUALTRICS = """StartDate,Status,ResponseId,A,B,C
Start Date,Response Type,Response ID,"Rate: - I plan, mostly","Rate:
- I tidy",I rest
"{""ImportId"":""startDate""}",s,r,"{""ImportId"":""Q1""}","{""ImportId"":""Q2""}","{""ImportId"":""Q3""}"
2024-01-01,Survey Preview,R_0,Agree,Agree,Agree
2024-01-02,IP Address,R_b,strongly DISAGREE,Disagree,Neutral
2024-01-03,IP Address,R_a,Agree,,Strongly  agree
"""


@pytest.mark.parametrize("import_codes", [True, False])
def test_qualtrics(read, import_codes):
    lines = [line for line in QUALTRICS.splitlines() if import_codes or "ImportId" not in line]
    keyed = read("\n".join(lines), labels=LABELS)
    assert keyed.responses.codes.tolist() == CODES[:2]
    assert keyed.responses.ids.tolist() == ["R_b", "R_a"]
    assert keyed.texts == {"A": "Rate: - I plan, mostly", "B": "Rate: - I tidy", "C": "I rest"}
    assert [each.count for each in keyed.dropped] == [1 + import_codes, 1]


def test_every_kind_of_qualtrics_preview_and_spam_is_dropped(read):
    statuses = [0, 1, 2, 4, 8, 9, 12, 16, 17, 32, 40, 48, "Imported Spam", "EX Offline"]
    rows = "".join(f"2024,{status},R_{status},1,2,3\n" for status in statuses)
    keyed = read("EndDate,Status,ResponseId,A,B,C\n" + rows)
    assert keyed.responses.ids.tolist() == [f"R_{s}" for s in (0, 4, 16, 32, 48, "EX Offline")]
    assert keyed.dropped[0].count == 8


@pytest.mark.parametrize("texts", ["I plan,I tidy,I rest", "I plan,,", "I plan,I plan,3"])
def test_the_legacy_header_of_qualtrics(read, texts):
    keyed = read(
        f"V1,V2,V7,A,B,C\nResponseID,ResponseSet,Status,{texts}\n"
        "R_0,Default,1,5,5,5\nR_b,Default,0,1,2,3\nR_a,Default,0,4,,5\n"
    )
    assert keyed.responses.codes.tolist() == CODES[:2]
    assert (keyed.responses.ids.tolist(), keyed.texts["A"]) == (["R_b", "R_a"], "I plan")
    assert [each.count for each in keyed.dropped] == [1, 1]


@pytest.mark.parametrize("name", ["record_id", "study_id"])
def test_redcap_events_are_treated_as_waves(read, name):
    content = f"{name},redcap_event_name,A,B,C\n7,pre,1,1,1\n7,post,2,2,2\n9,post,3,3,3\n"
    with pytest.raises(DataError, match=r"2 events.*`where: {redcap_event_name: post}`"):
        read(content)
    keyed = read(content, where={"redcap_event_name": "post"})
    assert keyed.responses.to_frame()["A"].to_dict() == {7: 2, 9: 3}


@pytest.mark.parametrize("delimiter", " \t,")
@pytest.mark.parametrize("quote", ['"', ""])
def test_row_names_from_r_become_ids(read, delimiter, quote):
    content = "'A' 'B' 'C'\n'al' 1 2 3\n'bo' 4 NA 5\n".replace("'", quote).replace(" ", delimiter)
    if delimiter == "," and not quote:  # The last column could equally well have lost its name.
        with pytest.raises(DataError, match="may lack its name"):
            read(content)
        return
    responses = read(content).responses
    assert (responses.ids.tolist(), responses.codes.tolist()) == (["al", "bo"], CODES[:2])


@pytest.mark.parametrize("blank", [",,", "NA,NA,NA", '"","",""', " , , ", ",", "9,9,9", "sheet"])
def test_ids_are_row_numbers_however_missing_is_written(read, tmp_path, blank):
    if blank == "sheet":
        pd.DataFrame([[None] * 3, [1, 2, 3], [None] * 3, [4, 4, 5]], columns=[*"ABC"]).to_excel(
            tmp_path / "a.xlsx", index=False
        )
        keyed = read(None, "a.xlsx")
    else:
        keyed = read(f"A,B,C\n{blank}\n1,2,3\n\n{blank}\n4,4,5\n,,\n", missing=[9])
    assert keyed.responses.ids.tolist() == [2, 4]
    assert "2 respondents with no answer" in map(str, keyed.dropped)


def test_codes_that_a_file_declares_missing_are_counted(read, tmp_path):
    frame = pd.DataFrame({"A": [1, 98, 99], "B": [2, 2, 2], "C": [3, 4, 5], "age": [30, -1, 40]})
    ranges = {"A": [{"lo": 90, "hi": 99}], "age": [-1]}
    pyreadstat.write_sav(frame, tmp_path / "a.sav", missing_ranges=ranges)
    tagged = frame.assign(A=[1, "a", "b"], age=[30, "a", 40])
    pyreadstat.write_dta(
        tagged, tmp_path / "a.dta", missing_user_values={"A": ["a", "b"], "age": ["a"]}
    )
    for file, code in {"a.sav": 98, "a.dta": "a"}.items():
        keyed = read(None, file, covariates=["age"])
        assert keyed.responses.codes[:, 0].tolist() == [0, -1, -1]
        assert keyed.responses.covariates["age"].fillna(0).tolist() == [30, 0, 40]
        assert str(keyed.dropped[0]) == f"1 answer coded {code}, which the file declares missing"


def test_google_forms(read):
    keyed = read(
        '"Timestamp","How true? [I plan, mostly]","How true? [I tidy]","Anything else?"\n'
        '"2024/01/02 9:00:00 AM GMT+1","Agree","Neutral","No;\nthanks"\n'
        '"2024/01/02 9:05:00 AM GMT+1","Disagree","",""\n',
        items=["How true? [*]"],
        labels=LABELS,
        reverse=["*tidy*"],
    )
    assert keyed.responses.codes.tolist() == [[3, 2], [1, -1]]
    assert keyed.reversed == ("How true? [I tidy]",)


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("answers.csv", text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "There is no file"),
        ("", "holds no table"),
        ("A,B,C", "no rows"),
        ("A,B,C\n\n", "no rows"),
        (CLEAN[:-5], "row 4: 4 cells under 6 column names. The file may have been cut short"),
        (CLEAN.replace("Côte", "Côte, La"), "row 3: 7 cells under 6.*its quotes"),
        ('A,B,C,note\n1,2,3,"oh\n2,3,4,\n3,4,5,\n', "line 2: a quotation mark"),
        ('A,B,C,note\n1,2,3,"oh\n2,3,4,\n3,4,5,"fine"\n', "line 2: a quotation mark"),
        (CLEAN.replace("id,", ""), "row 2: 6 cells under 5.*may lack its name"),
        (CLEAN.replace("age", "B"), r"2 columns named 'B' \(columns 3, 5\)"),
        (CLEAN.replace(",C\n", ",CC\n"), "no column 'C'. Did you mean 'CC'"),
        (CLEAN + "Total,,,7,6,9\n", "If row 5 holds totals"),
        ("<!doctype html><p>Not found", "is a web page"),
        (gzip.compress(CLEAN.encode(), mtime=0), "Unpack"),
        (zipped(CLEAN), "unpack"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_an_unusable_file_is_explained(read, content, message):
    with pytest.raises(DataError, match=f"(?=.*answers.csv).*{message}"):
        read(content)


def test_rows_keep_their_order_and_number_across_batches(read, questionnaire, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 256)
    answers = questionnaire([1, 1, 1], 600).set_axis(["A", "B", "C"], axis=1)
    answers.insert(0, "id", np.arange(600) * 7)
    lines = answers.to_csv(index=False).splitlines()
    lines = [line + "," * (n % 7 == 3 or 100 < n < 200) for n, line in enumerate(lines)]
    frame = read("\n".join(lines)).responses.to_frame()
    assert frame.reset_index().to_numpy().tolist() == answers.to_numpy().tolist()
    lines[499] = "1,1,9,1"
    with pytest.raises(DataError, match="row 500 of column B"):
        read("\n".join(lines))


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (formats, "MAX_BYTES", CLEAN),
        (limits, "MAX_RESPONDENTS", CLEAN),
        (limits, "MAX_RESPONDENTS", "id,item,resp\n1,A,1\n2,B,1\n3,C,1\n"),
        (limits, "MAX_ITEMS", "id,item,resp\n1,A,1\n2,B,1\n3,C,1\n"),
    ],
)
def test_limits(read, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(DataError, match="the limit is 2"):
        read(content)


def test_too_many_items_are_refused_before_any_row_is_read(read):
    with pytest.raises(DataError, match="1,001 items, and the limit is 1,000"):
        read(",".join(f"Q{n}" for n in range(1001)) + "\nbroken,row\n", items=["Q*"])


@reusing_files
@given(
    answers=st.lists(
        st.tuples(st.integers(1, 5), *[st.integers(0, 5)] * 2), min_size=1, max_size=8
    ),
    comment=st.text(' ,;\t|"\n\raé'),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_csv_dialect_round_trips(read, answers, comment, delimiter, quoting, encoding):
    text = io.StringIO()
    rows = [["comment", "A", "B", "C"], *([comment, *row] for row in answers)]
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    keyed = read(text.getvalue().encode(encoding), missing=[0])
    assert (keyed.responses.codes + 1).tolist() == list(map(list, answers))


@settings(reusing_files, max_examples=200)
@given(
    start=st.integers(0, len(CLEAN)),
    cut=st.integers(0, 9),
    junk=st.text('\n\r,;" 1.Aé\0', max_size=5),
)
def test_a_damaged_file_never_gives_a_traceback(read, start, cut, junk):
    try:
        keyed = read(CLEAN[:start] + junk + CLEAN[start + cut :], covariates=COVARIATES)
    except IrtbookError as error:
        assert "answers.csv" in str(error)
    else:
        assert keyed.responses.answered.any(axis=1).all()
