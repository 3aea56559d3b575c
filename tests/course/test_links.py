import re
from functools import cache
from urllib.parse import unquote

import pytest
from support import EXERCISES, LESSONS, ROOT, SOLUTIONS, read, short

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("solutions/*.md")]
PAGES = sorted(PAGES) + LESSONS + EXERCISES + SOLUTIONS


@cache
def text_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def links_of(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(path), flags=re.S)
    found = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose)
    return [((path.parent / target).resolve() if target else path, anchor) for target, anchor in found]


def targets_of(path):
    return {target for target, _ in links_of(path)}


@pytest.mark.parametrize("page", PAGES, ids=short)
def test_every_link_leads_somewhere(page):
    for target, anchor in links_of(page):
        assert target.is_file(), target
        if anchor.startswith("cell-id="):
            assert anchor.removeprefix("cell-id=") in [cell.id for cell in read(target).cells]
        elif anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            as_in_jupyterlab = [title.replace("`", "").replace(" ", "-") for title in headings]
            assert unquote(anchor) in as_in_jupyterlab, (target, anchor)


@pytest.mark.parametrize("lesson", LESSONS, ids=short)
def test_a_lesson_is_linked_into_the_course(lesson):
    place, exercises = LESSONS.index(lesson), ROOT / "exercises" / lesson.name
    neighbors = set(LESSONS[max(place - 1, 0) : place + 2]) - {lesson}
    assert neighbors <= targets_of(lesson)
    assert lesson in targets_of(ROOT / "README.md")
    assert lesson in targets_of(LESSONS[0]) or place == 0
    if exercises.exists():
        assert exercises in targets_of(lesson)
