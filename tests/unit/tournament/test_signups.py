import unicodedata
from contextlib import suppress
from random import Random

import pytest

from tests.support.signups import read_signups
from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.tournament.signups import MAX_BYTES, MAX_NAMES
from turnlog.domain.tournament.spreadsheet import write_csv

PARTS = [("Renée", "Fictive"), ("Søren", "Prøve"), ("Pat Lee", "D'Emo"), ("Íñigo", "Müller-Test")]
PEOPLE = [" ".join(parts) for parts in PARTS]


def sheet(top, row, bottom=""):
    rows = [
        row.format(name=f"{first} {last}", first=first, last=last, n=n, mail=f"u{n}@example.com")
        for n, (first, last) in enumerate(PARTS, 1)
    ]
    return "\n".join([top, *rows, bottom]).strip("\n")


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"],
)
def test_any_usual_separator_encoding_and_line_ending_gives_the_same_people(separator, encoding):
    for ending in ("\n", "\r\n", "\r"):
        text = sheet("Fee,Name,Email", "{n},{name},{mail}").replace(",", separator).replace("\n", ending)
        assert read_signups(text.encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    "layout",
    [
        ("sep=;\nName;Fee", "{name};4,50"),
        ("Spring Cup,,\nHall 2, 10:00,\n,,\nNo.,Player,Club", "{n}, {name} ,Rooks\n,,", "5,,\nTotal,4,"),
        ("Players\n\nName,Email", "{name},{mail}", "Total: 4 players"),
        ("Players\nName", "{name}"),
        ("Players", "{n},{name},{mail}"),
        ("Cup, round one\nHall 2\nFriday\nBring dice\nSpieler;Tisch", "{name};{n}"),
        ("Spring Cup\nName", "{name}"),
        ("Name:,Spring Cup\nName,Email", "{name},{mail}"),
        ("Surname,Given name", "{last},{first}"),
        ("first_name,last_name,name", "{first},{last},{name}"),
        ("Name;Vorname", "{last};{first}"),
        ("Prénom;Nom;Courriel", "{first};{last};{mail}"),
        ("Nombre,Apellidos", "{first},{last}"),
        ("Name (First),Name (Last)", "{first},{last}"),
        ("Name,First name", "{name},{first}"),
        ("Team name,Username,Name", "Rooks {n},user{n},{name}"),
        ("Player,Full name", "{n},{name}"),
        ("Time,What's your name? *,Emergency contact name", "9:0{n},{name},Somebody {n}"),
        ("Name for the badge,Shirt", "{name},Large"),
        ("Team,Email", "{name},{mail}"),
        ("Remarks,Name", '"late; sorry,\nvery ""late""",{name}'),
        ("Name,Remarks", "{name},a; b; c"),
        ("| Name | Fee |\n|---|---|", "| {name} | 4 |"),
        ("Name      Email", "{name}   {mail}"),
        ("```csv\nName,Email", '="{name}",{mail}', "```"),
        ("Name,Email", "{name}\0,{mail}\nName,Email"),
        ("", "{name}"),
        ("", "{name},"),
        ("", '"{name}"'),
        ("", "{first} \u00a0 {last}\u200b\n"),
        ("", "{n},{mail},{name},yes"),
        ("", "{name};Rooks"),
        ("", "{name}, {mail}"),
        ("", "{name} <{mail}>"),
        ("Spring Cup", "{n}. {name}"),
        ("Coming on Friday:", "• {name}"),
        ("Spring Cup sign-ups", "{name}"),
    ],
    ids=repr,
)
def test_a_list_as_people_lay_it_out_gives_the_same_people(layout):
    assert read_signups(sheet(*layout).encode()) == PEOPLE


def test_accents_are_composed_and_mended():
    text = "\n".join(PEOPLE)
    assert read_signups(unicodedata.normalize("NFD", text).encode()) == PEOPLE
    assert read_signups("Renée Prøve".encode().decode("cp1252").encode()) == ["Renée Prøve"]
    assert read_signups("Renée\n".encode() + "Søren\n".encode("cp1252")) == ["Renée", "Søren"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Paweł Próbny", "Michał Wzór"], "cp1250"),
        (["Иван Пример", "Анна Образец"], "cp1251"),
        (["Pat D’Emo", "Šárka Test", "RENÉE"], "cp1252"),
        (["山田 花子", "Иван Пример"], "utf-16-le"),
        (["Fictive, Renée", "Prøve, Søren"], "utf-8"),
        (["Lee Sample, Jr.", "Kim Sample", '"Ace" Demo'], "utf-8"),
        (["Nick", "No", "Player 1", "50 Cent", "2. Liga Fan", "007"], "utf-8"),
        (["Kim", "Sum", "Lee", "Pat", "Student", "Clan|Ace", "=1;2"], "utf-8"),
        (["Solo"], "utf-8"),
    ],
)
def test_one_name_a_line_is_kept_as_written(names, encoding):
    assert read_signups("\n".join(names).encode(encoding)) == names


def test_names_can_be_pasted_on_one_line():
    assert read_signups(", ".join(PEOPLE).encode()) == PEOPLE


@pytest.mark.parametrize("column", ["who", "2", "B"])
def test_a_column_can_be_chosen(column):
    assert read_signups(sheet("Name,Who", "Guest {n},{name}").encode(), column) == PEOPLE


def test_chosen_columns_can_be_joined():
    assert read_signups(sheet("", "{last},{first}").encode(), "2+1") == PEOPLE
    with pytest.raises(Malformed, match=r'no column "Who".*"Name", "Fee"'):
        read_signups(b"Name,Fee\nKim,4", "Who")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Name\nKim Test\nLee\n\nkim  TEST", '"Kim Test" is on lines 2 and 5'),
        (b"Name,Player\nKim,Lee", r'"Name" \(column 1\) or "Player" \(column 2\)'),
        (b"Kim,Test\nLee,Demo", r'column 1 \("Kim"\) or column 2 \("Test"\)'),
        (b"Club,Email\nRooks,a@example.com", '"Club", "Email"'),
        (b"Wer,Post\nKim,a@example.com", '"Wer", "Post"'),
        (b"Name,Email\nKim,a@example.com\n,b@example.com", "Line 3 has an email address but no name"),
        (b"Name,Email\nTest, Kim,a@example.com", "Line 2 has 3 cells"),
        (b'Name,Fee\nKim,4\n"Lee,4\nPat,4', "Line 3 opens a quotation mark"),
        (b"Kim\n" + b"x" * 81, "line 2 has 80 characters at most"),
        (b"Email\na@example.com\nb@example.com", "no names"),
        (b"Name,Email\n,\n", "no names"),
        (b"", "no names"),
        (b"PK\x03\x04\x14\x00", r"damaged.*CSV UTF-8"),
        (bytes(range(256)), "CSV UTF-8"),
        ("Ren\ufffde".encode(), "Line 1: a letter"),
    ],
)
def test_a_refusal_names_its_cause(data, message):
    with pytest.raises(Malformed, match=message):
        read_signups(data)


def test_the_limits_are_as_stated():
    lines = [f"Guest {number}" for number in range(MAX_NAMES + 1)]
    assert read_signups("\n".join(lines[1:]).encode()) == lines[1:]
    with pytest.raises(TooLarge, match="10,000 names"):
        read_signups("\n".join(lines).encode())
    with pytest.raises(TooLarge, match="2 MiB"):
        read_signups(b"x" * (MAX_BYTES + 1))


def test_a_damaged_file_gives_clean_names_or_a_refusal():
    random, read = Random(1), 0
    pieces = [*(bytes([byte]) for byte in b',;\t|"\n\r \0@\xe9\xff'), b"", b"Name", b"sep=", b"1. "]
    for _ in range(1500):
        data = bytearray(sheet(*random.choice([("Name,Email", "{name},{mail}"), ("", "{name}")])).encode())
        for _ in range(random.randint(1, 6)):
            start = random.randint(0, len(data))
            data[start : start + random.choice([0, 1, 30])] = random.choice(pieces)
        with suppress(Malformed):
            names = read_signups(bytes(data), random.choice([None, None, "1"]))
            assert all(name and name == " ".join(name.split()) for name in names)
            read += 1
    assert read > 300


def test_an_export_reads_back():
    names = [*PEOPLE, "=1+1", "@home", 'Test, "Kim"']
    assert read_signups(write_csv(["rank", "name"], enumerate(names, 1))) == names


def test_a_line_break_inside_a_cell_of_a_single_column_does_not_make_two_people():
    assert read_signups(b'Name\r\n"Ann\nLee"\r\nBo Ray\r\n"Cy\n"\r\n') == ["Ann Lee", "Bo Ray", "Cy"]


def test_bare_numbers_are_passed_over_only_when_they_count_the_lines():
    assert read_signups(b"Players\n1 Ann Lee\n2 Bo Ray\n") == ["Ann Lee", "Bo Ray"]
    assert read_signups(b"1 - Ann Lee\n2 - Bo Ray\n") == ["Ann Lee", "Bo Ray"]
    assert read_signups(b"3 Amigos\n4 Aces\n") == ["3 Amigos", "4 Aces"]
