import re
from html import unescape
from xml.etree import ElementTree
from xml.parsers import expat

import pytest
from problem_support import bank
from support import ROOT

from rbf_course.cli import main
from rbf_teach.problems.exam import choose_problems

FIRST_FIVE = ["01", "02", "03", "04", "05"]


def body(path):
    return path.read_text(encoding="utf-8").partition("<script>")[0].partition("<body>")[2]


def headings(path):
    return re.findall(r"<h2>(.*?)</h2>", body(path))


def refusal(*words):
    with pytest.raises(SystemExit) as stop:
        main([str(word) for word in words])
    return str(stop.value)


@pytest.fixture
def exam(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)

    def write(name, *options):
        main(["exam", str(tmp_path / name), *FIRST_FIVE, "--minutes", "90", "--versions", "3", *options])
        return tmp_path / name

    return write


def test_versions_have_the_same_problems_and_other_numbers(exam):
    papers = sorted(exam("first").glob("paper_*.html"))
    assert len(papers) == 3
    assert headings(papers[0]) == headings(papers[1]) == headings(papers[2])
    problems = zip(*(body(paper).split("<h2>")[1:] for paper in papers), strict=True)
    assert all(len(set(versions)) == 3 for versions in problems if "Choose one" not in versions[0])
    for paper in papers:
        assert headings(paper.with_name(paper.name.replace("paper", "scheme"))) == headings(paper)
        assert "Answer:" not in body(paper) and "--seed" not in body(paper)


def test_each_run_draws_anew_and_its_recorded_command_repeats_it(exam, tmp_path):
    first, second = exam("first"), exam("second")
    assert body(first / "paper_A.html") != body(second / "paper_A.html")
    command = re.search(r"<code>rbf-course (.*?)</code>", body(first / "scheme_B.html"))[1]
    main([str(tmp_path / "again") if word == "OUT" else word for word in command.split()])
    assert all((tmp_path / "again" / path.name).read_bytes() == path.read_bytes() for path in first.iterdir())


@pytest.mark.parametrize(
    ("lessons", "minutes"), [(1, 20), (2, 45), (5, 90), (9, 60), (9, 90), (9, 180), (18, 120)]
)
def test_a_paper_fills_its_time_from_every_lesson_and_no_other(lessons, minutes):
    named = dict(list(bank().items())[:lessons])
    for seed in range(3):
        chosen = choose_problems(named, minutes, seed)
        assert 0.93 * minutes <= sum(problem.minutes for problem in chosen) <= minutes
        assert sum(problem.minutes for problem in chosen if problem.is_choice) <= minutes / 6
        counts = [sum(problem in problems for problem in chosen) for problems in named.values()]
        if minutes >= 10 * lessons:
            assert all(
                any(each in chosen and not each.is_choice for each in problems) for problems in named.values()
            )
        assert min(counts) >= 1 and sum(counts) == len(chosen) == len({problem.name for problem in chosen})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["01", "--minutes", "180"], "too few for a paper of 180"),
        ([*FIRST_FIVE, "--minutes", "10"], "Name fewer lessons"),
        (["00"], "no problems on 00_start_here"),
        (["19"], "no notebook is called 19"),
    ],
)
def test_a_paper_that_cannot_be_filled_is_refused(tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(ROOT)
    assert cause in refusal("exam", tmp_path / "out", *words)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("command", [["exam", "{}/out", "mine", "--minutes", "4"], ["quiz", "{}/out.xml"]])
def test_nothing_is_replaced_or_put_where_students_get_it(course, command):
    (course / "site").mkdir()
    (course / "site/.rbf-course-site.json").write_text("[]")
    for folder in ["docs/lecturers", "exercises", "solutions", "site/secret", "rbf_course"]:
        assert "students may get" in refusal(*(word.format(folder) for word in command))
    main([word.format("private") for word in command])
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    assert "never replaced" in refusal(*(word.format("private") for word in command))
    assert before == {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def test_the_lecturers_text_stays_text(course, rewrite):
    (course / "course.toml").write_text('title = "A/B <i> $x$"\nlecturer = "Ł & <b>"', encoding="utf-8")
    rewrite("That is r². Take its root.", "<b> *a* } # ~ &")
    main(["exam", "out", "mine", "--minutes", "4"])
    scheme = body(course / "out/scheme_A.html")
    assert all(
        text in scheme for text in ["A/B &lt;i&gt; $x$", "Ł &amp; &lt;b&gt;", "&lt;b&gt; *a* } # ~ &amp;"]
    )
    main(["quiz", "out.xml", "--versions", "1"])
    quiz = ElementTree.parse(course / "out.xml")
    assert quiz.findtext("question/category/text").startswith("top/A//B &lt;i&gt; $x$/out/mine/")


def as_moodle_reads(path):
    """Return the file's texts. Moodle's reader drops each piece that the parser gives it, if it is blank."""
    pieces = []
    parser = expat.ParserCreate()
    parser.CharacterDataHandler = pieces.append
    parser.Parse(path.read_bytes(), True)
    return "".join(piece for piece in pieces if piece.strip())


@pytest.mark.parametrize("message", ['<b> } # ~ & " / \\', r"\} \# &amp; ]]> σ"])
def test_moodle_shows_a_mistakes_message_as_it_is(course, rewrite, message):
    rewrite('"That is r². Take its root."', repr(message))
    main(["quiz", "out.xml", "--versions", "1"])
    # Feedback ends at a ~ or } with no backslash before it. Moodle unescapes it, and so does the browser.
    feedback = re.search(r"~%0%[^#]*#(.*?)(?<!\\)[~}]", as_moodle_reads(course / "out.xml"))[1]
    html = re.sub(r"\\([}#])", r"\1", unescape(feedback))
    assert "<" not in html and unescape(html) == message


def test_moodle_keeps_numbers_apart(course, rewrite):
    rewrite("A unit has", 'Take $15$, $12$." "\\n\\n| 1 | 2 |\\n|-|-|\\n\\n" r"A unit has')
    main(["quiz", "out.xml", "--versions", "1"])
    html = as_moodle_reads(course / "out.xml")
    assert r"\(15\), \(12\)" in re.sub("<.*?>", "", html)
    assert "<table cellpadding" in html


def test_a_quiz_has_a_category_of_new_numbers_for_each_problem(course):
    main(["quiz", "out.xml"])
    questions = ElementTree.parse(course / "out.xml").getroot()
    assert [each.get("type") for each in questions] == [
        "category",
        *["cloze"] * 20,
        "category",
        "multichoice",
    ]
    texts = {each.findtext("questiontext/text") for each in questions[1:21]}
    assert len(texts) == 20
    for text in texts:
        right, wrong = re.search(
            r"%100%([\d.]+):0.005000#Right.~%0%([\d.]+):0.005000#That is r²", text
        ).groups()
        assert float(wrong) == pytest.approx(float(right) ** 2, abs=1e-4)
    answers = {
        re.sub("<.*?>", "", each.findtext("text")): each.get("fraction")
        for each in questions[-1].iter("answer")
    }
    assert answers == {r"At \(r = 0\).": "100", "Far off.": "0"}
    solution = re.sub("<.*?>", "", questions[-1].findtext("generalfeedback/text"))
    assert solution.strip() == r"At \(r = 0\). It only falls."


def test_the_bank_is_large_enough_for_the_course():
    assert sum(not problem.is_choice for problems in bank().values() for problem in problems) >= 40
    for problems in list(bank().values())[:9]:
        assert sum(not problem.is_choice for problem in problems) >= 4
        assert len({problem.title for problem in problems}) == len(problems)  # or Moodle would join them
