"""Replacing the site in a folder that may hold other people's files."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irtbook.errors import PageError
from irtbook.site.assembly.folder import MANIFEST, Differences, differences, replace_site

OTHER_FILES = {
    "cv.pdf": b"cv",
    "CNAME": b"example.org",
    ".git/HEAD": b"ref",
    "assets/me.png": b"me",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read(folder):
    found = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def site(tmp_path):
    """A link to a web server's folder that already holds someone else's files."""
    write(tmp_path / "www", OTHER_FILES)
    (tmp_path / "site").symlink_to(tmp_path / "www")
    return tmp_path / "site"


def test_only_what_we_wrote_is_deleted(site):
    replace_site(site, {"a.html": b"a", "assets/a.css": b"a", "images/deep/a.png": b"a"})
    replace_site(site, {"b.html": b"b"})
    assert site.is_symlink()
    assert read(site) == OTHER_FILES | {"b.html": b"b"}
    assert not (site / "images").exists()


def test_a_conflict_with_another_file_stops_the_build_before_anything_changes(site):
    write(site, {"index.html": b"my home page"})
    with pytest.raises(PageError, match=r"would replace index\.html in .*www, which irtbook did"):
        replace_site(site, {"a.html": b"a", "index.html": b"ours"})
    assert read(site) == OTHER_FILES | {"index.html": b"my home page"}


def test_an_obsolete_page_is_kept_if_someone_has_edited_it(site):
    replace_site(site, {"cv.html": b"ours"})
    write(site, {"cv.html": b"written by hand"})
    replace_site(site, {})
    assert (site / "cv.html").read_bytes() == b"written by hand"


def test_only_changed_files_are_written(site, tmp_path):
    large = tmp_path / "large.wasm"
    large.write_bytes(bytes(2_000_000))
    files = {"a.html": b"a", "b.html": b"b", "large.wasm": large}
    replace_site(site, files)
    before = {name: (site / name).stat() for name in [*files, MANIFEST]}
    assert replace_site(site, files) == []
    assert (site / MANIFEST).stat().st_ino == before[MANIFEST].st_ino
    assert replace_site(site, files | {"a.html": b"A"}) == ["a.html"]
    assert [(site / name).stat().st_ino == before[name].st_ino for name in files] == [0, 1, 1]
    large.write_bytes(bytes(2_000_001))
    assert replace_site(site, files) == ["a.html", "large.wasm"]


def test_edited_missing_and_stray_files_are_reported_and_a_build_restores_the_site(site):
    files = {"a.html": b"a", "b.html": b"b", "c.html": b"c"}
    replace_site(site, files)
    write(site, {"a.html": b"A"})
    (site / "b.html").unlink()
    assert differences(site) == Differences(["a.html"], ["b.html"], sorted(OTHER_FILES))
    replace_site(site, files)
    assert read(site) == OTHER_FILES | files


def test_a_site_that_cannot_be_written_leaves_the_old_one(site, tmp_path):
    replace_site(site, {"a.html": b"old", "gone.html": b"old"})
    with pytest.raises(OSError):
        replace_site(site, {"a.html": b"new", "b": b"a file", "b/c": b"in a folder of that name"})
    assert read(site) == OTHER_FILES | {"a.html": b"old", "gone.html": b"old"}


def test_the_files_of_an_interrupted_build_are_removed_by_the_next(site, monkeypatch):
    move = Path.replace

    def stopping(path, target):
        if path.name == "b.html":
            raise KeyboardInterrupt
        return move(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stopping)
        replace_site(site, {"a.html": b"a", "b.html": b"b"})
    assert (site / "a.html").exists()
    replace_site(site, {"c.html": b"c"})
    assert read(site) == OTHER_FILES | {"c.html": b"c"}


def test_a_site_without_a_manifest_is_kept_until_its_owner_deletes_it(site):
    old = {"index.html": b"old", "assets/search-index.js": b"window.searchIndex = [];"}
    new = dict.fromkeys(old, b"new")
    write(site, old)
    with pytest.raises(PageError, match="Move or delete what is in the way"):
        replace_site(site, new)
    assert read(site) == OTHER_FILES | old
    for name in old:
        (site / name).unlink()
    replace_site(site, new)
    assert read(site) == OTHER_FILES | new


@pytest.mark.parametrize(
    ("manifest", "message"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "later")]
)
def test_an_unreadable_manifest_deletes_nothing(site, manifest, message):
    (site / MANIFEST).write_text(manifest)
    with pytest.raises(PageError, match=message):
        replace_site(site, {"a.html": b"a"})
    assert read(site) == OTHER_FILES


def test_a_link_to_nowhere_is_named(tmp_path):
    (tmp_path / "site").symlink_to(tmp_path / "unmounted")
    with pytest.raises(PageError, match="unmounted, which does not exist"):
        replace_site(tmp_path / "site", {"a.html": b"a"})


NAMES = st.sampled_from(["a.html", "b.html", "assets/a.js", "assets/x/y.js", "notebooks/a.ipynb"])


@given(st.lists(st.dictionaries(NAMES, st.binary(max_size=1)), max_size=4))
def test_the_folder_always_holds_the_last_build_and_the_other_files(builds):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(folder, OTHER_FILES)
        for files in builds:
            replace_site(folder, files)
            assert read(folder) == OTHER_FILES | files
            assert differences(folder) == Differences([], [], sorted(OTHER_FILES))
