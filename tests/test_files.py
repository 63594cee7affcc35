import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.errors import InputError
from spacy_indoaryan.files import decode_blocks, read_text, replace_when_complete


class Trickle(io.BytesIO):
    """A pipe that hands over a few bytes at a time."""

    def __init__(self, content, size):
        super().__init__(content)
        self.size = size

    def read1(self, _):
        return super().read1(self.size)


@given(
    st.text("कि।ँ a😀\n"),
    st.sampled_from(
        [("", "utf-8"), *(("\ufeff", f"utf-{bits}") for bits in ("8", "16le", "16be"))]
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 9),
)
def test_encoding_line_ends_and_block_size_make_no_difference(text, saved_as, line_end, size):
    bom, encoding = saved_as
    content = (bom + text.replace("\n", line_end)).encode(encoding)
    assert "".join(decode_blocks(Trickle(content, size), "text")) == text


@pytest.mark.parametrize(
    "content, message",
    [
        ("एक\nदू\n".encode() + b"caf\xe9 \n", "text:3: not UTF-8"),
        ("एक\nदू".encode()[:-1], "text:2: not UTF-8"),
        ("one\n".encode("utf-16le"), "text:1: binary data, or UTF-16 with no BOM"),
        (b"\x89PNG\r\n\x1a\n\0\0", "text:1: not UTF-8"),
    ],
)
def test_undecodable_file_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "text")


def test_interrupted_output_leaves_the_old_file_and_nothing_else(tmp_path):
    target = tmp_path / "out"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), replace_when_complete(target) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_replaced_file_keeps_its_permissions_and_links(tmp_path):
    target, link = tmp_path / "out", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    with replace_when_complete(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_folder_is_replaced_whole(tmp_path):
    target = tmp_path / "deep" / "out"
    for name in ("old", "new"):
        with replace_when_complete(target) as draft:
            draft.mkdir()
            (draft / name).touch()
    assert list(target.parent.rglob("*")) == [target, target / "new"]
