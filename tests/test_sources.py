import hashlib
import io
import json
import subprocess
import tarfile
from pathlib import Path

import pytest

from spacy_indoaryan.corpora.sources import digest_folder, fetch_sources, read_pins
from spacy_indoaryan.errors import InputError

ASSETS = Path(__file__).resolve().parents[1] / "assets"
PINNED = {
    "data/a/पहिला पाठ.txt": "हम घरे जात बानी।\r\n".encode(),
    "data/a.txt": b"",
    "data/b": b"\n",
}
UNPINNED = {"data/left-out": b"excluded", "model.bin": b"not included"}


def digest(files):
    parts = (path.encode() + b"\0" + hashlib.sha256(files[path]).digest() for path in sorted(files))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def read_files(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write_archive(path, files):
    with tarfile.open(path, "w:xz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def git(folder, *arguments):
    settings = ["user.name=Test", "user.email=test@example.invalid", "core.autocrlf=false"]
    command = ["git", *(part for setting in settings for part in ("-c", setting)), *arguments]
    return subprocess.check_output(command, cwd=folder, text=True).strip()


@pytest.fixture
def repository(tmp_path):
    """A repository whose pinned commit is no longer its newest."""
    folder = tmp_path / "repository"
    write_files(folder, PINNED | UNPINNED)
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "First")
    commit = git(folder, "rev-parse", "HEAD")
    write_files(folder, {"data/b": b"changed"})
    git(folder, "commit", "-qam", "Second")
    return folder, {"repo": folder.as_uri(), "commit": commit}


@pytest.fixture
def pin(tmp_path):
    def write(**sources):
        common = {"include": ["data/*"], "exclude": ["data/left-out"], "sha256": digest(PINNED)}
        common |= {"licence": "MIT", "credit": "A test"}
        path = tmp_path / "sources.json"
        path.write_text(json.dumps({name: common | own for name, own in sources.items()}))
        return path

    return write


@pytest.fixture
def mirror(tmp_path):
    folder = tmp_path / "mirror"
    write_files(folder / "plain", PINNED | UNPINNED)
    write_archive(folder / "packed.tar.xz", PINNED)
    return folder


@pytest.mark.parametrize("can_filter", ["true", "false"])
def test_download_gives_the_included_files_of_the_pinned_commit(
    tmp_path, repository, pin, can_filter
):
    folder, origin = repository
    git(folder, "config", "uploadpack.allowFilter", can_filter)
    fetch_sources(pin(one=origin), tmp_path / "out", None)
    assert read_files(tmp_path / "out" / "one") == PINNED


def test_download_does_not_ask_for_other_files(tmp_path, repository, pin):
    folder, origin = repository
    git(folder, "config", "uploadpack.allowFilter", "true")
    blob = git(folder, "rev-parse", "HEAD:model.bin")
    (folder / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    fetch_sources(pin(one=origin), tmp_path / "out", None)
    assert read_files(tmp_path / "out" / "one") == PINNED


def test_failures_are_all_named_and_the_good_source_is_kept(tmp_path, repository, pin):
    _, origin = repository
    pins = pin(
        changed=origin | {"sha256": "0" * 64},
        gone=origin | {"repo": (tmp_path / "gone").as_uri()},
        rewritten=origin | {"commit": "1" * 40},
        good=origin,
    )
    with pytest.raises(InputError, match="3 of 4 sources failed") as caught:
        fetch_sources(pins, tmp_path / "out", None)
    _, changed, gone, rewritten = str(caught.value).splitlines()
    assert f"wrong digest: expected {'0' * 64}, got {digest(PINNED)}" in changed
    assert "gone: the download failed" in gone
    assert "rewritten: the download failed" in rewritten
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["good"]


@pytest.mark.parametrize("name", ["plain", "packed"])
def test_mirror_gives_the_same_files(tmp_path, mirror, pin, name):
    fetch_sources(pin(plain={}, packed={}), tmp_path / "out", mirror, names=[name])
    assert read_files(tmp_path / "out") == {f"{name}/{path}": PINNED[path] for path in PINNED}


def test_verified_source_is_skipped_and_a_damaged_one_replaced(tmp_path, mirror, pin, capsys):
    pins, output = pin(plain={}, packed={}), tmp_path / "out"
    fetch_sources(pins, output, mirror)
    (mirror / "packed.tar.xz").unlink()
    write_files(output / "plain", {"data/b": b"edited", "stray": b""})
    fetch_sources(pins, output, mirror)
    assert "packed: up to date" in capsys.readouterr().err
    assert read_files(output / "plain") == PINNED


@pytest.mark.parametrize("keep", [0, 0.5])
def test_broken_archive_leaves_the_old_folder(tmp_path, mirror, pin, keep):
    archive = mirror / "packed.tar.xz"
    archive.write_bytes(archive.read_bytes()[: int(archive.stat().st_size * keep)])
    write_files(tmp_path / "out" / "packed", {"old": b"kept"})
    with pytest.raises(InputError, match=r"packed\.tar\.xz: broken archive"):
        fetch_sources(pin(packed={}), tmp_path / "out", mirror)
    assert read_files(tmp_path / "out") == {"packed/old": b"kept"}


def test_archive_cannot_write_outside_its_folder(tmp_path, mirror, pin):
    for path in ["../../../../escaped", str(tmp_path / "escaped")]:
        write_archive(mirror / "packed.tar.xz", {path: b"x"})
        with pytest.raises(InputError, match="points outside"):
            fetch_sources(pin(packed={"include": ["*"]}), tmp_path / "out", mirror)
    assert not (tmp_path / "escaped").exists()


@pytest.mark.parametrize(
    "sources, names, message",
    [
        ({"absent": {}}, None, "neither absent.tar.xz nor absent/"),
        ({"packed": {"bytes": 3}}, None, "more than the pinned 3 bytes"),
        ({"plain": {}}, ["plane"], "no source is named plane"),
        ({"../plain": {}}, None, "cannot be the name of a folder"),
        ({"plain": {"repo": "file:///none", "commit": "main"}}, None, "40 hexadecimal digits"),
        ({"plain": {"sha": ""}}, None, "not a file of pinned sources"),
    ],
)
def test_bad_pins_are_explained(tmp_path, mirror, pin, sources, names, message):
    with pytest.raises(InputError, match=message):
        fetch_sources(pin(**sources), tmp_path / "out", mirror, names)


def test_our_pins_are_the_mirrors(tmp_path, shared):
    pins = ASSETS / "sources.json"
    assert read_pins(pins) == read_pins(shared / "data" / "sources.json")
    fetch_sources(pins, tmp_path, shared / "data", ["loresmt"])
    assert digest_folder(tmp_path / "loresmt") == read_pins(pins)["loresmt"].sha256
