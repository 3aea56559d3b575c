import pytest

from rbf_course.files import CourseError
from rbf_teach.identity import Identity, read_identity


def test_a_course_without_settings_has_the_default_title(tmp_path):
    assert read_identity(tmp_path) == Identity("Radial basis function networks", "", "")


def test_settings_as_notepad_saves_them(tmp_path):
    typed = '\ufefftitle = ""\r\n\r\nLecturer = " Dr Çağla  Łęcka "\r\nuniversity = "A & M"\r\n'
    (tmp_path / "course.toml").write_bytes(typed.encode())
    identity = read_identity(tmp_path)
    assert (identity.title, identity.byline) == (Identity.title, "Dr Çağla Łęcka, A & M")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"lecturer = Your Name", "cannot be read"),
        ('lecturer = "Łęcka"'.encode("cp1250"), "UTF-8"),
        (b'teacher = "Your Name"', "sets teacher"),
        (b"title = 2027", "in quotes"),
    ],
)
def test_a_slip_in_the_settings_is_named(tmp_path, content, cause):
    (tmp_path / "course.toml").write_bytes(content)
    with pytest.raises(CourseError, match=cause):
        read_identity(tmp_path)
