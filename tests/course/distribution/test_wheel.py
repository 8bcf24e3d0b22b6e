"""The wheel that a course carries is valid, and its bytes do not depend on when it was made."""

from wheel.wheelfile import WheelFile

from irtbook.course.distribution.wheel import wheel_bytes, wheel_name


def test_the_wheel_matches_its_record_and_holds_no_time(tmp_path, monkeypatch):
    (path := tmp_path / wheel_name()).write_bytes(wheel_bytes())
    with WheelFile(path) as wheel:
        for name in wheel.namelist():
            wheel.read(name)  # This raises an error if RECORD lacks the file or has another hash.
        assert "irtbook/shipped/workflow/rules/course.smk" in wheel.namelist()
        assert {entry.date_time for entry in wheel.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    assert wheel_bytes() == path.read_bytes()
