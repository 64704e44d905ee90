import json

import pytest

from lemmata.files import write_text
from lemmata.report import reserve_folder
from lemmata.report.folder import MANIFEST, ReportFolder
from lemmata_checkers.errors import BadInput


def write(folder, page, *subjects):
    report = ReportFolder(folder)
    names = [report.add_certificate(subject, {"of": page}) for subject in subjects]
    report.write(page)
    return names


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    files = (path for path in files if path.parent.name != "earlier")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_second_run_replaces_the_first_and_leaves_no_stale_certificate(tmp_path):
    write(tmp_path / "new" / "report", "first", "a", "b")
    write(tmp_path / "new" / "report", "second", "b")
    assert contents(tmp_path / "new" / "report") == {
        "index.html": "second",
        "certificates/b.json": '{"of":"second"}\n',
    }


def test_files_that_someone_else_wrote_or_edited_stay_as_they_are(tmp_path):
    write(tmp_path, "first", "edited")
    theirs = dict.fromkeys(["notes.txt", "certificates/a.json", "certificates/edited.json"], "mine")
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    assert write(tmp_path, "second", "a") == ["certificates/a-2.json"]
    assert theirs.items() <= contents(tmp_path).items()


@pytest.mark.parametrize("name", ["index.html", "certificates", MANIFEST])
def test_a_folder_with_someone_elses_file_in_the_way_is_refused(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BadInput, match=name):
        reserve_folder(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_a_page_that_was_edited_is_not_overwritten(tmp_path):
    write(tmp_path, "first")
    (tmp_path / "index.html").write_text("first, with my remarks")
    with pytest.raises(BadInput, match="edited since"):
        write(tmp_path, "second")


@pytest.mark.parametrize("name", ["index.html", "certificates"])
def test_nothing_is_written_through_a_link(tmp_path, name):
    (tmp_path / "report").mkdir()
    (tmp_path / "report" / name).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(BadInput, match=name):
        write(tmp_path / "report", "page", "a")
    assert not (tmp_path / "elsewhere").exists()


def test_a_manifest_cannot_have_a_file_outside_the_folder_removed(tmp_path):
    folder = tmp_path / "report"
    write(folder, "same")
    (tmp_path / "outside").write_text("same")
    manifest = json.loads((folder / MANIFEST).read_text())
    manifest["files"].append(["../outside", manifest["files"][0][1]])
    (folder / MANIFEST).write_text(json.dumps(manifest))
    write(folder, "second")
    assert (tmp_path / "outside").read_text() == "same"


def test_any_subject_gets_a_safe_name_of_its_own(tmp_path):
    names = write(tmp_path, "page", "../../x", "a/b", "A b", "<script>", "好", "x" * 999)
    stems = ["x", "a-b", "a-b-2", "script", "certificate", "x" * 80]
    assert names == [f"certificates/{stem}.json" for stem in stems]


@pytest.mark.parametrize("survived", range(5))
def test_a_run_killed_after_any_write_is_tidied_by_the_next(tmp_path, monkeypatch, survived):
    write(tmp_path, "first", "a", "b")
    left = iter(range(survived))

    def dying(path, text):
        if next(left, None) is None:
            path.with_name(".lemmata-0123456789abcdef.partial").write_text(text[:2])
            raise KeyboardInterrupt
        write_text(path, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("lemmata.report.folder.write_text", dying)
        write(tmp_path, "second", "b", "c")
    assert (tmp_path / "index.html").read_text() in ("first", "second")
    write(tmp_path, "third")
    assert contents(tmp_path) == {"index.html": "third"}
