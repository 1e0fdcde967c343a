"""`load_deck` reads what spreadsheets save, and refuses whatever it might misread."""

import csv
import io
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardrules as br
from boardrules.core.errors import SetupError
from boardrules.core.phrases import printable
from boardrules.rakieta._cards import Card, Category
from boardrules.rakieta._decks import load_deck
from boardrules.words import spelling

HEADER = "category 1,category 2\n"
FULL = "category 1,category 2,samples 1,samples 2\n"
DECK = (Card(("Zwierzęta domowe", "Rzeki")), Card(("Góry", "Na plaży")))
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"]
fuzz = settings(derandomize=True, deadline=None, database=None, max_examples=100)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("_decks") / "deck.txt"

    def load(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_deck(path)

    return load


def names(deck):
    return [tuple(category.name for category in card.categories) for card in deck]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "layout",
    [
        "category 1,category 2\n{},{}\n{},{}\n",
        "{},{}\n{},{}",
        "\n,{},{},,\n,,,\n\n,{},{}\n",
        "Kategoria 1,KATEGORIA 2\n{},{}\n{},{}\n",
        " Category  2 ,category_1:\n{1},{0}\n{3},{2}\n",
        '"category\xa01","category\n2"\n"{}", "{}"\n\xa0{}\u200b,{} \n',
        "sep=,\ncategory1,category2\n{},{}\n{},{}\n",
        '"SEP=,",,\n{},{}\n{},{}\n',
        "Moja talia\nAutor:,Ola\n\ncategory 1,category 2\n{},{}\n{},{}\n",
        'nr,category 1,notes,category 2,\n1,{},"two\nlines",{}\n2,{},,{},x\n3,,to do,\n',
        "category 1,category 2\n{0},{1}\ncategory 2,category 1\n{3},{2}\n",
    ],
)
def test_layouts_give_the_same_deck(load, layout, separator):
    cells = [name for pair in names(DECK) for name in pair]
    assert load(layout.replace(",", separator).format(*cells)) == DECK


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_endings_give_the_same_deck(load, encoding, ending):
    text = f"sep=;{ending}Zwierzęta\xa0domowe;Rzeki{ending}Góry;Na plaży{ending}"
    assert load(text.encode(encoding)) == DECK


def test_big_endian_utf16_with_a_mark(load):
    assert load("\ufeffZwierzęta domowe,Rzeki\nGóry,Na plaży".encode("utf-16-be")) == DECK


@pytest.mark.parametrize("header", ["Samples 2", "przykłady 2", "przykład 2", "answers 2"])
def test_samples_keep_their_order_and_their_category(load, header):
    deck = load(f"{header},category 1,category 2\n Wisła | Odra||wisła|,Góry,Rzeki\n")
    assert deck == (Card(("Góry", Category("Rzeki", ["Wisła", "Odra"]))),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Red, round;Pets\nBig, slow;Rivers", [("Red, round", "Pets"), ("Big, slow", "Rivers")]),
        ("Red, round; Pets", [("Red, round", "Pets")]),
        ("Red; round,Pets", [("Red; round", "Pets")]),
        ("1,000 things\tPets", [("1,000 things", "Pets")]),
        ('"a;b;c",Pets', [("a;b;c", "Pets")]),
        ("Pets, Rivers\nFruit, Trees", [("Pets", "Rivers"), ("Fruit", "Trees")]),
        ('12" records;7" records', [('12" records', '7" records')]),
        ('"""Alien"" films",Pets', [('"Alien" films', "Pets")]),
        (f"{FULL}Pets, Rivers, dog|cat, Nile|Amazon", [("Pets", "Rivers")]),
        (f"{FULL.replace(',', ', ')}Pets, Rivers, dog", [("Pets", "Rivers")]),
        (f"Party deck, by Ola\n{HEADER}Pets,Rivers", [("Pets", "Rivers")]),
        (f"Author,Ola\nParty deck,2026-01-01\n{HEADER}Pets,Rivers", [("Pets", "Rivers")]),
        ("1984,Pets\n2001,Rivers", [("1984", "Pets"), ("2001", "Rivers")]),
        ("Vitamin A,Vitamin B", [("Vitamin A", "Vitamin B")]),
        ("a,b\nc,d\ncategory 1;category 2\n1,5 m;2,5 m", [("1,5 m", "2,5 m")]),
    ],
)
def test_punctuation_in_a_cell_is_not_a_separator(load, text, expected):
    assert names(load(text)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no cards"),
        (HEADER, "no cards"),
        (f"Title\n\n{HEADER}a,b\n,,\nc,\n", 'row 6: .*only one category, "c"'),
        (f"sep=,\n{HEADER},b\n", 'row 2: .*only one category, "b"'),
        ('category 1,category 2,notes\na,b,"x\ny"\nc\n', "row 3: .*only one category"),
        ("Red, round;Pets\nBig, slow\n", "row 2: .*only one category"),
        ("category 1,category 2,samples 1\n,,cat|dog\n", "row 2: .*samples but no category"),
        (f"{HEADER}Pets,b\n\nc,PETS\n", 'row 4: .*"PETS" is repeated from row 2'),
        (f"{HEADER}Pets,pets\n", "row 2: .*repeated on one card"),
        (f"{HEADER}a,???\n", "row 2: .*needs a name"),
        (f"{HEADER}a,{'b' * 201}\n", "row 2: .*limit is 200"),
        (f"{HEADER}Red, round things,Pets\n", 'row 2: "Pets" lies beyond the last header'),
        ("My deck\na,b\n", "row 1: .*If that is a title"),
        ("a,b\nc,d,e\n", "row 2: .*more than two columns"),
        ("a,b;c\nd,e;f\n", "could separate the columns"),
        ("Category A,Category B\na,b\n", "row 1: .*looks like a header"),
        ("Title\ncategory 1,categroy 2\na,b\n", "row 2: .*looks like a header"),
        ("category 1,category 2,kategoria 1\na,b,c\n", 'row 1: .*"category 1" is repeated'),
        (f"a,b\nba,c\nbb,d\n{HEADER}e,f\n", "row 4: .*cards above it, from row 1"),
        (f'{HEADER}a,b\nc,"d\ne,f\n', "row 3: .*quotation mark"),
        ('category 1,category 2,notes\na,b,"x\nc,d\n"e",f\n', "row 2: .*quotation mark"),
        (f'{HEADER}a,"b\nc,d"\n', "row 2: .*must be on one line"),
        ('Red, round;Pets\nBig, slow;"Rivers\n', "row 2: .*quotation mark"),
        pytest.param(f"{HEADER}a,{'b' * 200_000}\n", "row 2: .*too long", id="huge cell"),
        (f"{HEADER}a,b\0c\n", "row 2: .*not UTF-8"),
        (f"{FULL}Pets,Round, red things\n", 'row 2: "Round, red things" could be one cell or two'),
        (f"{FULL}Round, red things,Pets,dog|cat\n", "row 2: .*one cell or two"),
        (f"{FULL}Pets,Rivers,dog, cat\n", 'row 2: "dog, cat" could be'),
        (f"{FULL.replace(',', ', ')}Pets, Round, red things\n", "row 2: .*one cell or two"),
        ("category 1,category 2,notes\nPets,Round, red things\n", "row 2: .*one cell or two"),
        *(
            (f"{header}\nPets,Rivers\n", "row 1: .*looks like a header")
            for header in ["Kat. 1,Kat. 2", "0,1", "V1,V2", "Side A,Side B", "A,B", "first,second"]
        ),
        ("category 1,category 2,ideas\na,b,dog|cat\n", 'Column 3 ."ideas"'),
        ("category 1,category 2,answers\na,b,dog\n", 'Column 3 ."answers"'),
        ("category 1,category 2,category 3\na,b,c\n", 'Column 3 ."category 3"'),
        (f"{HEADER}a,b,dog|cat\n", "row 2: Column 3"),
        ("1,Pets\n2,Rivers\n", 'row 1: "1" looks like a row number'),
        ("Lp.,Temat\n1.,Pets\n2.,Rivers\n", 'row 2: "1." looks like a row number'),
        (f"{HEADER}1,Pets,Fruit\n2,Rivers,Trees\n", "row 2: .*row number"),
        (f"Animals,Lakes\nBirds,Toys\n{HEADER}Pets,Rivers\n", "row 3: .*above it, from row 1"),
        (f"Animals,Lakes\n{HEADER}Pets,Rivers\n", "row 2: .*above it, from row 1"),
        ("a,b\nc,d".encode("utf-16")[:-1], "row 2: .*not UTF-8"),
        (f"{FULL}Pets,Rivers,dog,cat,hamster\n", 'row 2: "hamster" lies beyond'),
        (f"{FULL.replace(',', ';')}Pets;Rivers;dog;cat;hamster\n", 'row 2: "hamster" lies beyond'),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "workbook.*Save As.*CSV"),
        ('<?xml version="1.0"?>\n<Workbook a="b,c"/>', "workbook.*Save As.*CSV"),
    ],
)
def test_a_fault_is_named_with_its_row(load, content, message):
    with pytest.raises(SetupError, match=f"deck.txt.*{message}"):
        load(content)


@pytest.mark.parametrize(
    ("typed", "samples"),
    [
        ("dog, cat, hot dog", ("dog", "cat", "hot dog")),
        ("dog,cat,hot dog", ("dog", "cat", "hot dog")),
        ("dog;cat; hot dog;", ("dog", "cat", "hot dog")),
        ("dog\ncat|hot dog", ("dog", "cat", "hot dog")),
        ("Paris, Texas; Rome", ("Paris, Texas", "Rome")),
        ("Paris, Texas\nRome", ("Paris, Texas", "Rome")),
        ("Paris, Texas|", ("Paris, Texas",)),
        ("1,5 m, 1,000,000 bees,2", ("1,5 m", "1,000,000 bees", "2")),
        ("7,13,21,42", ("7", "13", "21", "42")),
    ],
)
def test_samples_are_separated_as_people_type_them(typed, samples):
    [card] = load_deck(f'{FULL}Pets,Rivers,"{typed}"'.encode())
    assert card.categories[0].samples == samples


WORKBOOKS = Path(__file__).with_name("decks")
"""Written by XlsxWriter, xlwt and odfpy, but for those that LibreOffice 7.4 saved."""
every_format = pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])


@every_format
def test_a_workbook_is_read_whatever_its_name(load, suffix):
    assert load((WORKBOOKS / f"party.{suffix}").read_bytes()) == (
        Card((Category("Zwierzęta domowe", ["kot", "pies", "żółw"]), "Rzeki")),
        Card((Category("1984", ["42"]), "Na plaży")),
    )


@every_format
def test_a_workbook_that_a_spreadsheet_program_saved(suffix):
    body = Category("Części ciała", ["ręka", "noga", "głowa"])
    assert load_deck(WORKBOOKS / f"libreoffice.{suffix}") == (
        Card((body, Category("Okrągłe, czerwone", ["pomidor", "jabłko"]))),
        Card((Category("1984", ["Orwell"]), Category("Liczby", ["7"]))),
    )


@every_format
def test_a_date_on_a_card_is_refused_by_its_row(suffix):
    with pytest.raises(SetupError, match=r"row 3: Column 2 holds a date.*2026-05-03"):
        load_deck(WORKBOOKS / f"date.{suffix}")


@every_format
def test_a_cell_in_the_far_corner_is_refused(suffix):
    with pytest.raises(SetupError, match="1000000 cells"):
        load_deck(WORKBOOKS / f"far_corner.{suffix}")


def xlsx(padding=0, **sheets):
    """A workbook whose cells are given as text, or as a type and a value."""

    def cell(given):
        if isinstance(given, str):
            return f'<c t="inlineStr"><is><t>{given}</t></is></c>'
        return '<c t="{}"><v>{}</v></c>'.format(*given)

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        for name, rows in sheets.items():
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            sheet = f"<worksheet><sheetData>{data}</sheetData>{' ' * padding}</worksheet>"
            book.writestr(f"xl/{name}.xml", sheet)
        listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        book.writestr("xl/workbook.xml", f"<workbook><sheets>{listed}</sheets></workbook>")
        link = '<Relationship Id="{0}" Type="{1}/{2}" Target="{0}.xml"/>'
        types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        for path, links in {
            "_rels/.rels": [link.format("xl/workbook", types, "officeDocument")],
            "xl/_rels/workbook.xml.rels": [link.format(n, types, "worksheet") for n in sheets],
        }.items():
            book.writestr(path, f"<Relationships>{''.join(links)}</Relationships>")
    return file.getvalue()


@pytest.mark.parametrize("value", [("n", 0.5), ("n", 1e20), ("b", 1), ("e", "#NAME?")])
def test_a_value_whose_look_is_unknown_is_refused(value):
    rows = [["category 1", "category 2", "samples 1"], ["Pets", "Rivers", value]]
    with pytest.raises(SetupError, match="row 2: Column 3"):
        load_deck(xlsx(Deck=rows))


def test_the_deck_is_on_the_sheet_with_the_headers():
    cards = [["category 1", "category 2"], ["Pets", "Rivers"]]
    assert names(load_deck(xlsx(Notes=[["Buy", "crisps"]], Deck=cards))) == [("Pets", "Rivers")]
    assert names(load_deck(xlsx(Empty=[], Deck=cards[1:]))) == [("Pets", "Rivers")]
    with pytest.raises(SetupError, match='sheet "Old" or "New"'):
        load_deck(xlsx(Old=cards, New=cards))


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    with pytest.raises(SetupError, match="20 MB unpacked"):
        load_deck(xlsx(padding=20_000_000, Deck=[["Pets", "Rivers"]]))


def test_half_a_workbook_is_refused():
    with pytest.raises(SetupError, match="damaged"):
        load_deck((WORKBOOKS / "party.xlsx").read_bytes()[:2000])


def test_without_the_extra_a_workbook_is_refused_with_advice(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(SetupError, match=r"CSV UTF-8.*boardrules\[workbooks\]"):
        load_deck(WORKBOOKS / "party.xlsx")


def test_the_limit_is_5_mb(load):
    largest = ("a,b\n" + (" " * 999 + "\n") * 5000)[:5_000_000]
    assert names(load(largest)) == [("a", "b")]
    with pytest.raises(SetupError, match="5 MB"):
        load(largest + " ")


def test_what_is_not_a_file_is_refused(tmp_path):
    for path, message in [
        (tmp_path / "missing.csv", "missing.csv.*No such file"),
        (str(tmp_path), "directory"),
        ("a\0b", "null"),
        (None, "path, not None"),
        (0, "path, not 0"),
    ]:
        with pytest.raises(SetupError, match=message):
            load_deck(path)


def phrases(alphabet):
    return st.text(alphabet, min_size=1, max_size=8).map(str.strip).filter(spelling)


@st.composite
def decks(draw):
    titles = draw(st.lists(phrases("abżÓł ,;\"'|"), min_size=2, max_size=8, unique_by=spelling))
    samples = st.lists(phrases('abęś ,;"'), max_size=3)
    categories = [Category(title, draw(samples)) for title in titles]
    return tuple(map(Card, zip(categories[::2], categories[1::2], strict=False)))


def cell(samples):
    return "".join(f"{sample}|" for sample in samples)


def saved(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


@fuzz
@given(decks(), st.sampled_from(",;\t"), st.sampled_from(ENCODINGS), st.permutations(range(5)))
def test_any_deck_saved_with_headers_reads_back(deck, separator, encoding, order):
    rows = [["category 1", "samples 1", "category 2", "samples 2", "notes, etc;"]]
    for first, second in (card.categories for card in deck):
        rows.append([first.name, cell(first.samples), second.name, cell(second.samples), 1])
    shuffled = [[row[column] for column in order] for row in rows]
    data = saved([["Deck; mine, new"], [], *shuffled], separator).encode(encoding)
    # Detection goes by the look of real words, and these are random letters.
    assert load_deck(data, encoding=encoding) == deck


@fuzz
@given(decks(), st.sampled_from(",;\t"))
def test_two_plain_columns_read_back_unless_another_mark_is_on_every_row(load, deck, separator):
    pairs = names(deck)
    rivals = set(",;") - {separator}
    if any(all(mark in "".join(pair) for pair in pairs) for mark in rivals):
        pairs.append(("Pets", "Rivers"))
    assert names(load(saved(pairs, separator))) == pairs


SCRAPS = [
    *(bytes([byte]) for byte in b',;\t"|\n\r\0 ab\x1b\x81\xbf'),
    *(b"category 1", b"category 2", b"samples 1", b"sep=", HEADER.encode(), b"x,y\n"),
    *(b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", "ż".encode()),
]


@fuzz
@given(st.binary() | st.lists(st.sampled_from(SCRAPS)).map(b"".join))
def test_any_bytes_give_cards_or_a_printable_setup_error(load, data):
    try:
        deck = load(data)
    except SetupError as error:
        message = str(error)
        assert message == printable(message)
    else:
        assert {type(card) for card in deck} == {Card}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_an_extra_column_needs_no_header(tmp_path, separator):
    rows = [["category 1", "category 2"], ['"Red, round things"', "Pets", "a note"]]
    file = tmp_path / "deck.csv"
    file.write_text("\n".join(map(separator.join, rows)))
    assert load_deck(file) == (Card(("Red, round things", "Pets")),)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Crème brûlée,Café au lait\nPets,Rivers", "cp1252"),
        ("Zwierzęta domowe,Śniadanie\nKsiążki,Na plaży", "iso8859-2"),
        ("Części ciała,Śniadanie\nKsiążki,Na plaży", "cp852"),
        ("Części ciała,Śniadanie\nKsiążki,Na plaży", "mac_latin2"),
        ("Café drinks,Pets\nCrème brûlée toppings,Rivers", "mac_roman"),
        ("Flüsse,Getränke\nSüßigkeiten,Vögel", "cp850"),
        ("Реки,Домашние животные\nГоры,Части тела", "cp1251"),
        ("Şehirler,Dağlar\nİçecekler,Vücut bölümleri", "cp1254"),
        ("Upės,Naminiai gyvūnai\nPaukščiai,Daržovės", "cp1257"),
        ("Zwierzęta domowe,Śniadanie\nKsiążki,Na plaży", "cp1250"),
    ],
)
def test_old_encodings_are_detected(text, encoding):
    assert load_deck(text.encode(encoding)) == load_deck(text.encode())


def test_a_letter_late_in_a_long_file_decides_the_encoding():
    rows = "".join(f"first thing {n},second thing {n}\n" for n in range(10_000))
    deck = load_deck(f"{HEADER}{rows}Zwierzęta,Na plaży\n".encode())
    assert names(deck)[-1] == ("Zwierzęta", "Na plaży")


def test_an_encoding_can_be_named():
    assert names(load_deck("Реки,Горы".encode("cp1251"), encoding="cp1251")) == [("Реки", "Горы")]
    for wrong in ["klingon", "hex", 8, "a\0"]:
        with pytest.raises(SetupError, match="no text encoding"):
            load_deck(b"Pets,Rivers", encoding=wrong)


def test_an_upload_loads_as_a_file_does(tmp_path):
    data = "Zwierzęta domowe,Rzeki\nGóry,Na plaży".encode()
    (tmp_path / "deck.csv").write_bytes(data)
    for source in (data, bytearray(data), memoryview(data), io.BytesIO(data)):
        assert load_deck(source) == load_deck(tmp_path / "deck.csv") == DECK
    with pytest.raises(SetupError, match="binary file"):
        load_deck(io.StringIO("Pets,Rivers"))


def test_an_error_can_be_shown_to_a_player(tmp_path):
    (tmp_path / "short.csv").write_text(f"{HEADER}Pets,\n")
    for name in ("short.csv", "missing.csv"):
        with pytest.raises(SetupError, match=name) as caught:
            load_deck(tmp_path / name)
        assert tmp_path.name not in f"{caught.value} {caught.value.params}"
    with pytest.raises(SetupError) as caught:
        load_deck(f"{HEADER}Pets,\n".encode())
    assert (caught.value.code, caught.value.params["row"]) == ("one_category", 2)
    assert "wiersz 2" in br.say(caught.value, locale="pl")
