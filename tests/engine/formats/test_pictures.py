"""Pictures: reading them, keeping them in the log, and portraits."""

import json
import shutil
import sqlite3
import struct
import zlib
from base64 import b64encode, encodebytes
from contextlib import closing, suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from fightlog.engine import Fight, Invalid, Unreadable
from fightlog.engine.formats.export import export
from fightlog.engine.formats.pictures import MAX_BYTES, read_portrait
from fightlog.engine.formats.scripts.fixtures import check_fixture
from fightlog.engine.history.recover import recover
from fightlog.engine.history.verify import verify

from ..test_limits import capped  # noqa: F401
from support.paths import FIXTURES, SHEETS
from support.pictures import picture_file

RED, BLUE = picture_file("red"), picture_file("blue")
SHEET = {"version": 5, "id": "A1", "profile": {"name": "Ines"}}


def opened(data):
    return Image.open(BytesIO(data))


def sql(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


def face(fight, who):
    portrait = fight.state.fighters[who].portrait
    return portrait and fight.picture(portrait.sha256)


def color(fight, who):
    red, _, blue = opened(face(fight, who)).getpixel((5, 5))
    return "red" if red > blue else "blue"


def write_sheet(path, portrait):
    path.write_text(json.dumps(SHEET | {"profile": {"name": "Ines", "portrait": portrait}}))


@pytest.fixture
def fight(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "red.png").write_bytes(RED)
    (tmp_path / "blue.png").write_bytes(BLUE)
    with Fight.open("log", create=True) as fight:
        for line in ("seed 1", "fighter Aiko side=red", "fighter Orc count=2 side=orcs"):
            fight.declare(line)
        yield fight


@pytest.mark.parametrize(
    ("kind", "mode", "ink"),
    [("PNG", "P", 0), ("PNG", "1", 0), ("JPEG", "CMYK", "black"), ("GIF", "L", 0), ("WEBP", "RGB", 0)],
)
def test_a_picture_is_scaled_down_and_encoded_again(kind, mode, ink):
    picture = read_portrait(picture_file(ink, (1024, 512), kind, mode), "a")
    image = opened(picture.data)
    assert (image.format, image.size, picture.width, picture.height) == ("WEBP", (256, 128), 256, 128)


def test_a_photograph_is_set_upright_and_loses_its_notes():
    exif = Image.Exif()
    exif.update({0x112: 6, 0x10E: "at home"})
    picture = read_portrait(picture_file(kind="JPEG", exif=exif, comment="at home"), "a")
    assert (picture.width, picture.height, b"at home" in picture.data) == (30, 40, False)


def test_transparency_and_deep_greys_are_kept():
    assert opened(read_portrait(picture_file((9, 9, 9, 0), mode="RGBA"), "a").data).getpixel((0, 0))[3] == 0
    grey = opened(read_portrait(picture_file(2**15, mode="I;16"), "a").data).getpixel((0, 0))
    assert grey == pytest.approx((128, 128, 128), abs=2)


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + RED[24:29]
    return RED[:12] + header + struct.pack(">I", zlib.crc32(header)) + RED[33:]


def refusals(_folder):
    for data, said in (
        (claiming(8000, 5001), "limit is 40 million pixels"),
        (claiming(10_000, 10_000), "limit is 40 million pixels"),
        (claiming(2**31 - 1, 2**31 - 1), "limit is 40 million pixels"),
        (RED.ljust(MAX_BYTES + 1), "limit is 20 MB"),
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "is an SVG"),
        (picture_file(kind="TIFF"), "not a PNG, JPEG, WebP or GIF"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "not a PNG"),
        (b"", "not a PNG"),
        (RED[:50], "damaged or cut short"),
    ):
        with pytest.raises(Unreadable, match=said):
            read_portrait(data, "a.png")


def spoiled(_folder):
    """Whatever is done to a file, it is read or refused."""
    random = Random(1)
    for kind in ("PNG", "JPEG", "WEBP", "GIF") * 50:
        data = bytearray(picture_file(kind=kind))
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        with suppress(Unreadable):
            picture = read_portrait(bytes(data[: random.choice((None, len(data) // 2))]), "a")
            assert opened(picture.data).size == (picture.width, picture.height)


def the_largest(_folder):
    assert read_portrait(RED.ljust(MAX_BYTES), "a").width == 40
    assert read_portrait(picture_file(0, (8000, 5000), mode="1"), "a").height == 160


@pytest.mark.parametrize("case", [refusals, spoiled, the_largest])
def test_the_limits_under_a_cap(capped, case):  # noqa: F811
    assert capped(case) == 0


def test_a_picture_is_stored_once_and_a_log_without_any_stays_in_format_1(fight):
    with pytest.raises(Unreadable, match="not a PNG"):
        fight.declare("Aiko portrait log")
    with pytest.raises(Invalid, match="by path"):
        fight.declare("Aiko portrait red.png", folder=None)
    assert sql("log", "PRAGMA user_version") == [(1,)]
    with Fight.open("log") as other:
        fight.declare("Aiko portrait red.png")
        fight.declare("Orc* portrait red.png")
        other.refresh()
        assert color(other, "Orc2") == "red"
    assert sql("log", "SELECT count(*), user_version FROM pictures, pragma_user_version") == [(1, 2)]
    assert not any(
        face(fight, "Aiko") in b"".join(row) for row in sql("log", "SELECT command, events FROM entries")
    )


def test_a_released_log_takes_a_picture(fight):
    shutil.copyfile(min((FIXTURES / "logs").glob("*.fightlog")), "old")
    with Fight.open("old") as old:
        who = next(iter(old.state.fighters))
        old.declare(f"{who} portrait blue.png")
    with Fight.open("old") as old:
        assert color(old, who) == "blue"
    assert verify("old").damage is None


def test_portraits_outlast_undo_and_rulings_with_their_files_gone(fight, tmp_path):
    for line in (
        "Aiko portrait red.png",
        "Orc* portrait red.png",
        'overrule 4 instead="Aiko portrait blue.png"',
    ):
        fight.declare(line)
    (tmp_path / "red.png").unlink()
    (tmp_path / "blue.png").unlink()
    fight.declare('overrule 3 instead="fighter Orc count=3 side=orcs"')
    assert [color(fight, who) for who in ("Aiko", "Orc1", "Orc3")] == ["blue", "red", "red"]
    fight.declare("Aiko portrait none")
    assert face(fight, "Aiko") is None
    fight.undo(3)
    assert color(fight, "Aiko") == "red"
    assert verify("log").passes(strict=True)


def test_portraits_go_through_include_save_as_and_into_the_next_fight(fight, tmp_path):
    (tmp_path / "party.fight").write_text("Aiko portrait blue.png\nOrc* portrait red.png\n")
    fight.declare("include party.fight")
    fight.save_as("copy")
    later = Fight()
    later.declare("fighter Aiko from=copy")
    later.declare("include copy side=orcs")
    later.save_as("later")
    with Fight.open("later") as later:
        assert [color(later, who) for who in ("Aiko", "Orc2")] == ["blue", "red"]


@pytest.mark.parametrize("harm", ["UPDATE pictures SET data = zeroblob(9)", "DELETE FROM pictures"])
def test_a_damaged_picture_is_noticed_costs_no_entry_and_can_be_given_again(fight, harm):
    fight.declare("Aiko portrait red.png")
    sql("log", harm)
    assert (face(fight, "Aiko"), verify("log").damage.entry) == (None, 4)
    found = recover("log", "saved")
    assert (found.saved, found.without_picture, verify("saved").passes()) == (4, (4,), True)
    fight.declare("Aiko portrait red.png")
    assert verify("log").passes()


def test_recover_finds_pictures_behind_a_broken_header(fight, tmp_path):
    Image.frombytes("L", (256, 256), Random(1).randbytes(256**2)).save("long.png")
    fight.declare("Aiko portrait long.png")
    fight.declare("Orc1 portrait red.png")
    (tmp_path / "broken").write_bytes(bytes(100) + (tmp_path / "log").read_bytes()[100:])
    assert recover("broken", "saved").without_picture == ()
    assert sorted(sql("saved", "SELECT * FROM pictures")) == sorted(sql("log", "SELECT * FROM pictures"))


@pytest.mark.parametrize("portrait", [b64encode(RED).decode(), b64encode(b"<svg/>").decode(), "é"])
def test_a_sheet_gives_the_recording_that_it_gave_without_its_portrait(fight, tmp_path, portrait):
    (script := tmp_path / "a.fight").write_text("fighter Ines from=ines.gcs\n")
    write_sheet(tmp_path / "ines.gcs", "")
    check_fixture(script, update=True)
    write_sheet(tmp_path / "ines.gcs", portrait)
    assert check_fixture(script) == "matched"
    cautions = fight.declare("fighter Ines from=ines.gcs").command.character.cautions
    is_sound = portrait == b64encode(RED).decode()
    assert (bool(face(fight, "Ines")), any("portrait" in each for each in cautions)) == (
        is_sound,
        not is_sound,
    )


def test_a_gca_character_brings_the_portrait_within_it(fight, tmp_path):
    vitals = f"<vitals><portraitimage>{encodebytes(BLUE).decode()}</portraitimage></vitals></character>"
    text = (SHEETS / "brannoc.gca5").read_text("utf-8")
    (tmp_path / "a.gca5").write_text(text.replace("</character>", vitals), "utf-8")
    fight.declare("fighter Brannoc from=a.gca5")
    assert color(fight, "Brannoc") == "blue"


def test_only_the_replay_holds_pictures_and_each_once(fight, tmp_path):
    write_sheet(tmp_path / "ines.gcs", b64encode(RED).decode())
    for line in ("fighter Ines from=ines.gcs", "Orc* portrait red.png", "Aiko portrait none", "begin"):
        fight.declare(line)
    encoded = b64encode(face(fight, "Ines")).decode()
    for format in ("html", "script", "fixture", "jsonl", "markdown", "discord"):
        text, warning = export(fight, format)
        assert (text.count(encoded), warning) == (format == "html", "")
