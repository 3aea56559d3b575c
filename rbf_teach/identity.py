"""Whose course this is, as the lecturer has typed it in course.toml."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from rbf_course.files import CourseError

SETTINGS = "course.toml"


@dataclass(frozen=True)
class Identity:
    """Plain text, which each page must escape."""

    title: str = "Radial basis function networks"
    lecturer: str = ""
    university: str = ""
    address: str = ""  # of the website

    @property
    def byline(self) -> str:
        return ", ".join(filter(None, [self.lecturer, self.university]))


def read_identity(course: Path) -> Identity:
    """Return the course's settings. What is missing or blank keeps its default."""
    path = course / SETTINGS
    try:
        typed = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        example = 'Save it as UTF-8, with lines such as: lecturer = "Your Name"'
        raise CourseError(f"{path} cannot be read: {error}. {example}") from None
    known = [field.name for field in fields(Identity)]
    for name, text in typed.items():
        if name.lower() not in known or not isinstance(text, str):
            raise CourseError(
                f"{path} sets {name}, but may set only {', '.join(known)}, each to text in quotes"
            )
    return Identity(**{name.lower(): " ".join(text.split()) for name, text in typed.items() if text.strip()})
