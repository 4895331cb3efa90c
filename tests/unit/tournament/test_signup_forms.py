"""Sign-up lists in other languages and code pages, from chats, from ticket shops and in workbooks."""

import io
import tomllib
import zipfile
from contextlib import suppress
from importlib.resources import files
from random import Random

import pytest

from tests.support.signups import ods, read, read_signups, xlsx
from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.tournament.signups import Choices, read_list
from turnlog.domain.tournament.signups.headings import answer, meaning
from turnlog.services.runtime.caps import SIGN_UP_LIST, capped

IN_CODE_PAGES = [
    ("cp1250", ["Łucja Wzorcowa", "Grzegorz Próbny", "Małgosia Żółta"]),
    ("cp1250", ["Jiří Zkušební", "Šárka Vzorová"]),
    ("cp1251", ["ПЁТР ПРОБНЫЙ", "ОЛЬГА ТЕСТОВА"]),
    ("koi8-r", ["Пётр Пробный", "Ольга Тестова"]),
    ("cp866", ["Пётр Пробный", "Ольга Тестова"]),
    ("cp1253", ["ΕΛΕΝΗ ΠΡΟΤΥΠΟΥ", "ΚΩΣΤΑΣ ΔΟΚΙΜΟΣ"]),
    ("cp1254", ["Işıl Sınama", "Doğan Taslak", "İpek Şablon"]),
    ("cp1255", ["דנה דוגמה", "יוסף ניסיון"]),
    ("cp1256", ["سارة مثال", "خالد تجربة"]),
    ("cp1257", ["Jānis Paraugs", "Līga Mēģina"]),
    ("cp874", ["สมชาย ตัวอย่าง", "มานี ทดสอบ"]),
    ("cp932", ["見本 一郎", "試験 さくら"]),
    ("gbk", ["张三", "李四", "王小明"]),
    ("big5", ["張三", "李四", "王小明"]),
    ("euc_kr", ["홍길동", "김철수", "이영희"]),
]


def passed(found):
    return {each.line: each.why for each in found.passed_over}


@pytest.mark.parametrize(("encoding", "names"), IN_CODE_PAGES)
def test_a_code_page_is_read_rightly_and_said_to_be_a_guess(encoding, names):
    data = "\r\n".join(names).encode(encoding)
    assert read_signups(data) == read_signups(data, encoding=encoding) == names
    assert f'gives "{names[0]}"' in read(data).warnings[0]
    assert not read(data, encoding=encoding).warnings


def test_any_few_names_in_a_code_page_are_right_or_flagged():
    random = Random(1)
    for encoding, names in IN_CODE_PAGES:
        words = [word for name in names for word in name.split()]
        for _ in range(6):
            chosen = random.sample(words, random.randint(1, 3))
            found = read_list("\n".join(chosen).encode(encoding))
            flagged = "encoding" in " ".join([*found.warnings, found.problem or ""])
            assert flagged or [person.name for person in found.people] == chosen


def test_windows_1252_needs_no_warning_where_nothing_else_fits():
    assert not read("Renée Fictive\nJürgen Müller".encode("cp1252")).warnings


@pytest.mark.parametrize("encoding", ["rot13", "zlib", "unicode_escape", "idna", "nope", "a\0"])
def test_only_encodings_of_text_files_can_be_chosen(encoding):
    with pytest.raises(Malformed, match="no encoding"):
        read("Kim", encoding=encoding)


def test_letters_that_were_lost_or_garbled_in_saving_are_flagged_or_mended():
    assert "line 2" in read("Kim\n?ukasz").warnings[0]
    assert read_signups("見本".encode().decode("cp1252").encode()) == ["見本"]
    with pytest.raises(Malformed, match=r"Line 2 is not in Unicode \(UTF-8\)"):
        read(b"Kim\nRen\xe9e", encoding="utf-8")


def test_every_word_of_the_vocabulary_means_one_thing_in_any_case():
    text = files("turnlog.domain.tournament.signups").joinpath("vocabulary.toml").read_text("utf-8")
    languages = tomllib.loads(text)
    assert len(languages) > 40
    for language in languages.values():
        for kind, phrases in language.items():
            for phrase in map(str.strip, phrases.split(",")):
                assert kind in (meaning(phrase), answer(phrase)), phrase
                assert kind in (meaning(phrase.upper()), answer(phrase.upper())), phrase
        for heading in language.get("name", "name").split(","):
            assert read_signups(f"{heading.strip()},Fee\nKim Test,4\nLee Demo,4") == ["Kim Test", "Lee Demo"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Apellido materno,Apellido paterno,Nombre\nTres,Dos,Una", "Una Dos Tres"),
        ("名,姓\n一郎,見本", "見本 一郎"),
        ("氏名（姓）,氏名（名）,フリガナ\n見本,一郎,ミホン", "見本 一郎"),
        ("First name,Last name\n길동,홍", "홍 길동"),
        ("Họ,Tên\nNguyễn Văn,Mẫu", "Nguyễn Văn Mẫu"),
        ("Keresztnév;Vezetéknév\nAnna;Minta", "Minta Anna"),
        ("Фамилия;Имя;Отчество\nПробный;Пётр;Ильич", "Пётр Ильич Пробный"),
        ("ADI;SOYADI\nIşıl;Sınama", "Işıl Sınama"),
        ("Nom / Name,Fee\nKim,4", "Kim"),
        ("タイムスタンプ,お名前をご記入ください\n9:00,見本", "見本"),
        ("नाम\nनमूना", "नमूना"),
    ],
)
def test_a_name_is_put_together_as_its_language_says_it(text, name):
    assert read_signups(text) == [name]


def test_a_person_whose_name_is_a_heading_elsewhere_is_kept():
    found = read("Adi\nKim\nLee")
    assert [person.name for person in found.people] == ["Adi", "Kim", "Lee"]
    assert "heading" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "names", "warning"),
    [
        ("Nama\nKim", ["Kim"], "taken for a heading"),
        ("Kim\nIsim\nLee", ["Lee"], "above it is passed over"),
        ("Skat\n\nKim\nLee", ["Skat", "Kim", "Lee"], "not a title"),
        ("First name,Last name\n,Test", ["Test"], "Only family names"),
    ],
)
def test_a_doubtful_reading_gets_a_warning(text, names, warning):
    assert read_signups(text) == names
    assert warning in " ".join(read(text).warnings)


def test_commas_in_a_title_do_not_make_a_numbered_list_a_table():
    assert read_signups("Skat, Hall 2, 7pm\n1. Test, Kim\n2. Demo, Lee") == ["Test, Kim", "Demo, Lee"]


def test_a_seed_is_read_as_spreadsheets_write_it():
    found = read("Name;Seed\nA;2.00E+00\nB;3,00\nC;1.000\nD;1.5\nE;1e9")
    assert [person.seed for person in found.people] == [2, 3, None, None, None]


def test_the_heading_row_can_be_chosen_or_switched_off():
    assert read_signups("Cup\nQui vient\nKim\nLee", heading_row=2) == ["Kim", "Lee"]
    assert read_signups("Player\nKim", heading_row=0) == ["Player", "Kim"]
    with pytest.raises(Malformed, match="Line 9"):
        read("Kim", heading_row=9)


@pytest.mark.parametrize(
    "text",
    [
        "🎲 Skat, 7pm\nSign up\n\n1. Kim\n2. Lee\n3. Pat\n4.\n5. ___\n6. (open)\n\nSee you there!",
        "[03/01, 18:02] Kim: Skat\n1) \u2060Kim ✅\n2) *Lee* (paid)\n3) ~Max~\n4) \u2068Pat\u2069",
        "25. Mai Spieleabend\n1. Kim\n2. Lee\n3. Pat\nWarteliste\n1. Max\n2.",
        "Skat\n1️⃣ Kim\n2️⃣ Lee\n3️⃣ Pat\n4️⃣\n*Waiting list:* Max, Sam",
        "大会\n①Kim\n②Lee\n③Pat\n④\nキャンセル待ち\n①Max",
        "Skat\n１．Kim\n２、Lee\n(3) Pat",
        "In:\n- Kim\n- Lee\n- Pat\n-\nMaybe:\n- Max\nCan't make it:\n- Sam",
        "Table 1:\n1. Kim\n2. Lee\nTable 2:\n1. Pat\n2. Max (cancelled)",
        "Skat\nPut your name down:\nKim\nLee\nPat\n\nWaiting list\nMax",
        "Skat\n1 Kim\n2 Lee\n3 Pat\n4\n5",
        "Skat\n1.Kim\n2.Lee\n3.Pat\n4.\n5.\n6.\n7.\n8.",
        "Skat on Friday 1. Kim 2. Lee 3. Pat 4.",
        "Kim、Lee、Pat",
        "Skat\n1-Kim\n2-Lee\n3-Pat\n4-\nReserve 1: Max",
        "Skat night 🎲\nKim\nLee\n#N/A\nPat",
        "No.,Name\n1,Kim\n2,Lee\n3,Pat\n4,\nWaiting list,\n1,Max",
    ],
)
def test_a_list_from_a_chat_gives_only_those_who_play(text):
    assert read_signups(text) == ["Kim", "Lee", "Pat"]


def test_every_line_that_is_passed_over_has_its_reason():
    text = "Skat\n1. Kim +1\nLee\n3.\n4. ~Pat~\nReserves:\n1. Max"
    found = read(text)
    assert passed(found) == {
        1: "a title or a remark",
        4: "an empty slot",
        5: "not coming",
        6: "the title of a section",
        7: "on the waiting list",
    }
    assert "no number or bullet: line 3." in found.warnings[0]
    assert "guest with no name is not entered: line 2." in found.warnings[1]
    assert read_signups(text, with_waiting=True) == ["Kim", "Lee", "Max"]


def test_a_ticket_counts_by_its_status():
    text = (
        "Name,Email,Ticket status,Refunded\nKim,k@example.com,Cancelled,\nKim,k@example.com,Checked in,no\n"
        ",x@example.com,Refunded,\nMax,m@example.com,Waitlisted,\nLee,l@example.com,Pending,\n"
        "Pat,p@example.com,Confirmed,yes"
    )
    found = read(text)
    assert [(person.line, person.name) for person in found.people] == [(3, "Kim"), (6, "Lee")]
    assert passed(found) == {2: "not coming", 4: "not coming", 5: "on the waiting list", 7: "not coming"}
    assert '"Pending" is taken to mean coming: line 6' in found.warnings[0]
    assert read_signups("Name,Payment status\nKim,No\nLee,Refunded") == ["Kim"]
    assert read_signups("Name,Status\nKim,Void\nLee,", status_column="none") == ["Kim", "Lee"]


def test_seeds_and_labels_come_with_the_names():
    text = "Name;Seed;Keep apart;Club\nKim;2;Tests, Rooks;A\nLee;#1;;B\nPat;top;Tests;A\nMax;2.0;-;"
    found = read(text)
    assert [person.seed for person in found.people] == [2, 1, None, 2]
    assert [person.apart for person in found.people] == [("Tests", "Rooks"), (), ("Tests",), ()]
    assert [warning.rpartition(" on ")[2][-14:] for warning in found.warnings] == [
        "llion: line 4.",
        "lines 2 and 5.",
    ]
    chosen = read(text, apart_column="club", seed_column="none").people
    assert [(person.seed, person.apart) for person in chosen[:2]] == [(None, ("A",)), (None, ("B",))]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_is_read_as_its_sheet_would_be(save):
    rows = [
        [],
        [None, "Spring Cup"],
        [None, "Seed", "Name"],
        [None, 2, "Renée\nTest"],
        [None, 1.0, "見本 一郎"],
    ]
    data = save(Notes=[["Bring dice"]], Empty=[], Entries=rows)
    found = read(data)
    assert [(p.line, p.name, p.seed) for p in found.people] == [(4, "Renée Test", 2), (5, "見本 一郎", 1)]
    assert found.warnings == ['Only the sheet "Entries" was read, of "Notes", "Entries".']
    assert read_signups(data, "C") == ["Renée Test", "見本 一郎"]
    assert read_signups(data, sheet="notes") == read_signups(data, sheet="1") == ["Bring dice"]
    assert read_signups(save(A=[["Name;Fee"], ["Kim;4"], ["Lee;4"]])) == ["Kim", "Lee"]
    assert read_signups(save(A=[[None, "Kim"], [], [None, "Lee"]]), "B") == ["Kim", "Lee"]


def test_a_hidden_sheet_is_not_read():
    assert read_signups(xlsx(Hidden=[["Name"], ["Max"]], Shown=[["Kim"]])) == ["Kim"]


def with_part_changed(data, name, change):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return changed.getvalue()


def test_a_workbook_with_a_stray_cell_far_away_meets_the_cap_on_memory():
    def move(xml):
        return xml.replace(b'"A2"', b'"ZZ90000"').replace(b'r="2"', b'r="90000"')

    data = with_part_changed(xlsx(A=[["Kim"], ["Lee"]]), "xl/worksheets/sheet1.xml", move)
    with pytest.raises(TooLarge, match="memory"):
        capped(SIGN_UP_LIST, read_list, data)


@pytest.mark.parametrize(("save", "part"), [(xlsx, "xl/worksheets/sheet1.xml"), (ods, "content.xml")])
def test_a_damaged_workbook_gives_people_or_a_refusal(save, part):
    random, outcomes = Random(2), set()
    data = save(A=[["Name", "Seed"], ["Kim", 1], ["Lee", 2]])

    def damage(whole):
        start = random.randrange(len(whole))
        return whole[:start] + random.choice([b"", b"<", b"0", b'"', b"\xff"]) + whole[start + 1 :]

    for turn in range(150):
        found = read_list(damage(data) if turn % 3 else with_part_changed(data, part, damage))
        assert bool(found.people) != bool(found.problem)
        outcomes.add(bool(found.people))
    assert outcomes == {True, False}


def test_every_line_of_any_list_is_a_person_or_the_heading_or_passed_over():
    random, read_whole = Random(3), 0
    lines = [
        "Name",
        "Name,Status",
        "Waiting list:",
        "Total: 3",
        "7.",
        "- ",
        "Maybe: Zed",
        "Cup at 7pm",
        "# x",
        "~",
    ]
    shapes = ["{}", "{}", "1. {}", "• {} +1", "{},no", "{},yes,3", "2) ~{}~", "{}:", ",{}"]
    for _ in range(1500):
        shape = random.choice(shapes)
        text = [
            random.choice(lines)
            if random.random() < 0.25
            else random.choice([shape, shape, *shapes]).format(f"P{n}")
            for n in range(random.randint(1, 7))
        ]
        choices = Choices(
            heading_row=random.choice([None, None, 0, 1]), column=random.choice([None, None, "1"])
        )
        with suppress(TooLarge):
            found = read_list("\n".join(text).encode(), choices)
            if not found.problem:
                read_whole += 1
                told = {each.line for each in (*found.people, *found.passed_over)} | {
                    found.layout.heading_row
                }
                assert told >= {number for number, line in enumerate(text, 1) if line != "- "}, text
    assert read_whole > 500
