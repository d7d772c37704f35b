"""Build the site once, and read it in Chromium: from the disk, on a phone, with no network."""

import contextlib
import random
import re
import shutil
import subprocess
from urllib.parse import unquote, urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from lab import browser_page
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from helpers.resources import COURSE
from mlbasics import CommandError, cli
from mlbasics.files import read_notebook, write_notebook
from mlbasics.practice.questions import Numeric, as_html
from mlbasics.practice.typed import read_number
from mlbasics.publishing import frames, lessons, site, site_pages, site_questions, site_sources

LESSONS = sorted(COURSE.glob("notebooks/*.ipynb"))
METRICS = "notebooks/03_metrics.html"
MARKER = "### BEGIN SOLUTION</span>"  # as a comment in code, and not as the manual quotes it
AXE = {"resultTypes": ["violations"], "preload": False}  # it cannot fetch styles from file://
WIDTH = 360
PHONE = {"viewport": {"width": WIDTH, "height": 720}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "a subfolder"
    site.build_site(folder)
    return folder


@pytest.fixture(scope="module")
def pages(out):
    return {path: parse(path) for path in out.rglob("*.html")}


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    course = tmp_path / "course"
    for folder in site_sources.SECTIONS:
        name = f"{folder}/02_confusion_matrix.ipynb"
        (course / folder).mkdir(parents=True)
        shutil.copyfile(COURSE / name, course / name)
    for module in site, site_sources, lessons, learner_copy:
        monkeypatch.setattr(module, "COURSE", course)
    return course


@pytest.fixture(scope="module")
def browser():
    with browser_page() as page:
        yield page.context.browser


@contextlib.contextmanager
def watched(browser, **device):
    """A page that fails its test on any outside request, missing file or script error."""
    faults = []
    with browser.new_context(offline=True, reduced_motion="reduce", **device) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.on("requestfailed", lambda r: "ABORTED" in r.failure or faults.append(r.url))
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert not faults


@pytest.fixture
def phone(browser):
    with watched(browser, **PHONE) as page:
        yield page


@pytest.fixture
def desktop(browser):
    with watched(browser, viewport={"width": 1400, "height": 900}) as page:
        yield page


def parse(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def visit(page, path, query=""):
    page.goto(path.as_uri() + query)
    page.wait_for_selector("html.ready")


def open_folds(page):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def words(markup):
    return " ".join(BeautifulSoup(markup, "html.parser").get_text().split())


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def solutions_in(out):
    """The phrases of the worked solutions that are anywhere in `out`."""
    text = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    phrases = {MARKER, "exercises/solutions/02"}
    for path in COURSE.glob("exercises/solutions/*.ipynb"):
        for cell in read_notebook(path).cells:
            phrases.update(re.findall(r"\*\*Why\.\*\* ([\w ,.]{50})", cell.source))
    assert len(phrases) > 20
    return {phrase for phrase in phrases if phrase.encode() in text}


def assert_links_resolve(out, pages):
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    for path, soup in pages.items():
        assert not soup.select(".xref.myst"), path
        for tag in soup.select("a[href], link[href], [src]"):
            url = urlsplit(tag.get("href", tag.get("src")))
            if url.scheme:
                assert tag.name == "a", (path, tag)
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.is_file() and target.is_relative_to(out), (path, tag)
            assert not url.fragment or unquote(url.fragment) in anchors[target], (path, tag)


# Pages


def test_every_link_and_anchor_resolves(out, pages):
    assert_links_resolve(out, pages)
    assert (out / ".nojekyll").exists()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_figures_are_described_once_and_drawing_code_is_folded(out, pages, lesson):
    cells = read_notebook(lesson).cells
    about = [output.get("metadata", {}) for cell in cells for output in cell.get("outputs", [])]
    alts = [metadata["image/png"]["alt"] for metadata in about if "image/png" in metadata]
    soup = pages[out / "notebooks" / f"{lesson.stem}.html"]
    assert [image["alt"] for image in soup.select("img")] == alts
    assert not soup.select("[style*='height:1px']")
    folded = sum(cell.metadata.get("jupyter", {}).get("source_hidden", False) for cell in cells)
    assert len(soup.select("details.hide:not([open])")) == folded
    assert len(soup.select(".live:has(input[type=range])")) == sum(map(frames.is_live, cells))


def test_no_lesson_or_sheet_asks_for_a_cell_to_be_run_to_get_a_slider(out, pages):
    for path, soup in pages.items():
        if path.parent.name != "docs":
            assert frames.STILL not in soup.get_text(), path


def test_every_page_fits_a_phone_with_its_formulas_at_full_size(out, pages, phone):
    assert sum(len(soup.select(".math")) for soup in pages.values()) > 50
    scrolling = 0
    for path in pages:
        visit(phone, path)
        open_folds(phone)
        assert phone.evaluate("document.documentElement.scrollWidth") <= WIDTH, path
        assert not phone.locator(".math:not(:has(mjx-assistive-mml)), merror").count(), path
        assert not re.search(r"\$\S*[\\^_]", " ".join(phone.locator("p").all_text_contents())), path
        heights = phone.locator("mjx-container > svg").evaluate_all(
            """all => all.map(svg => svg.getBoundingClientRect().width
                / parseFloat(svg.getAttribute("width")))"""
        )
        assert all(x_height > 7 for x_height in heights), path  # in pixels, as the prose has
        for formula in phone.locator(".math-wrapper").all():
            if formula.evaluate("box => box.scrollWidth > box.clientWidth + 1"):
                scrolling += 1
                expect(formula).to_have_attribute("tabindex", "0")
                assert "Scroll" in formula.evaluate("e => getComputedStyle(e, '::after').content")
    assert 0 < scrolling < 8  # nearly all of them break instead


def test_a_formula_breaks_only_outside_its_brackets():
    tex = r"P(K = 1) = \frac{a = b}{2} = \left| c = d \right|"
    parts = ["P(K = 1)", r"= \frac{a = b}{2}", r"= \left| c = d \right|"]
    assert site_pages.split(tex, site_pages.JOINTS[1]) == parts


def test_an_answer_is_folded_until_asked_for(out, phone):
    visit(phone, out / METRICS)
    fold = phone.locator("details:not(.hide)").first
    expect(fold.locator("p").first).to_be_hidden()
    fold.locator("summary").tap()
    expect(fold.locator("p").first).to_be_visible()


@pytest.mark.parametrize(
    ("device", "scheme", "names"),
    [
        ("phone", "light", ["index.html", METRICS, "search.html", "exercises/10_scaling.html"]),
        ("desktop", "dark", ["notebooks/10_scaling.html", "search.html", "docs/setup.html"]),
    ],
    ids=["light phone", "dark desktop"],
)
def test_axe_finds_no_barrier(out, request, device, scheme, names):
    page = request.getfixturevalue(device)
    page.emulate_media(color_scheme=scheme)
    for name in names:
        visit(page, out / name, "?q=z-score")
        open_folds(page)
        for button in page.get_by_role("button", name="Show the answer").all():
            button.click()
        results = Axe().run(page, options=AXE)
        assert results.response["passes"], name
        assert not results.violations_count, f"{name}: {results.generate_report()}"


# Live figures


def shown(figure):
    """The picture's file, once it has loaded, and the sentence."""
    picture = figure.locator("img")
    picture.evaluate("picture => picture.decode()")
    return picture.get_attribute("src"), figure.locator(".sentence").inner_text()


def test_every_live_figure_follows_a_finger_and_the_keys(out, phone):
    figures = frames.draw(LESSONS)
    assert len(figures) > 15
    for lesson in sorted({stem for stem, _ in figures}):
        visit(phone, out / f"notebooks/{lesson}.html")
        drawn = [figure for (stem, _), figure in figures.items() if stem == lesson]
        for figure, live in zip(drawn, phone.locator(".live").all(), strict=True):
            sliders = live.get_by_role("slider").all()
            for slider in sliders:
                slider.tap(position={"x": 2, "y": 15})
            assert shown(live) == (f"../{figure.address}/0.webp", figure.sentences[0])
            for slider in sliders:
                slider.press("End")
            last = f"../{figure.address}/{figure.frames[-1].name}"
            assert shown(live) == (last, figure.sentences[-1])
            assert live.locator("img").get_attribute("alt") == figure.alt


def test_frames_wait_until_they_are_near_and_then_follow_the_mouse(out, desktop):
    fetched = set()
    desktop.on("request", lambda r: r.url.endswith(".webp") and fetched.add(r.url))
    visit(desktop, out / METRICS)
    assert not fetched
    live = desktop.locator(".live").first
    slider = live.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    box, seen = slider.bounding_box(), set()
    desktop.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
    desktop.mouse.down()
    for share in 0.1, 0.5, 0.9:
        desktop.mouse.move(box["x"] + share * box["width"], box["y"])
        seen.add(shown(live))
    assert len({picture for picture, _ in seen}) == len({sentence for _, sentence in seen}) == 3
    assert len(fetched) >= 3


def test_a_figure_can_be_enlarged_on_a_phone(out, phone):
    visit(phone, out / METRICS)
    live = phone.locator(".live").first
    live.get_by_role("button", name="Enlarge").tap()
    assert live.locator("img").bounding_box()["width"] > 1.5 * WIDTH
    assert phone.evaluate("document.documentElement.scrollWidth") <= WIDTH
    live.get_by_role("button", name="Fit to the screen").tap()
    assert live.locator("img").bounding_box()["width"] < WIDTH


# Questions

ANSWER_ALL = """answers => [...document.querySelectorAll("form.question")].map((form, n) =>
    answers[n].map(tries => {
        const variant = form.querySelector(".variant:not([hidden])");
        const said = tries.map(answer => {
            const box = variant.querySelector("[type=text]");
            if (box) box.value = answer;
            else variant.querySelectorAll("[type=radio]")[answer].click();
            form.requestSubmit();
            return form.querySelector(".feedback").innerHTML;
        });
        form.querySelector(".other")?.click();
        return said;
    }))"""


def tries(variant):
    """The right answer and each listed mistake, as a learner gives them."""
    listed = [variant.answer, *(wrong for wrong, _ in variant.mistakes)]
    return list(
        map(variant.written if isinstance(variant, Numeric) else variant.options.index, listed)
    )


def test_every_lesson_ends_with_questions_that_explain_each_listed_answer(out, pages, phone):
    for lesson in LESSONS:
        path = out / f"notebooks/{lesson.stem}.html"
        assert pages[path].select("article h2")[-1].get_text().startswith("Check yourself")
        asked = [site_questions.variants(q) for q in site_questions.pick(lesson.name[:2])]
        assert len(asked) == 5 and len({type(drawn[0]) for drawn in asked}) == 2
        visit(phone, path)
        said = phone.evaluate(ANSWER_ALL, [list(map(tries, drawn)) for drawn in asked])
        for drawn, replies in zip(asked, said, strict=True):
            for variant, (right, *wrong) in zip(drawn, replies, strict=True):
                assert words(right) == "✔ Right." + words(as_html(variant.working))
                for (_, reason), reply in zip(variant.mistakes, wrong, strict=True):
                    assert "not right" in reply and words(as_html(reason)) in words(reply)


def test_questions_are_answered_with_the_keyboard_alone(out, desktop):
    visit(desktop, out / METRICS)
    asked = [site_questions.variants(question) for question in site_questions.pick("03")]
    forms = desktop.locator("form.question")
    form, (first, second, *_) = forms.first, asked[0]
    feedback = form.get_by_role("status")
    for typed, reply in [
        ("window.ran = 1", "Type one number"),
        (first.written(first.answer + 2 * first.tolerance), "is not right"),
        (f"{first.answer:.2%}".replace(".", ","), "Right."),
    ]:
        form.get_by_role("textbox").fill(typed)
        expect(feedback).to_be_empty()
        desktop.keyboard.press("Enter")
        expect(feedback).to_contain_text(reply)
    assert desktop.evaluate("window.ran") is None
    for key in "Tab", "Tab", "Tab", "Enter":  # Other numbers
        desktop.keyboard.press(key)
    expect(desktop.locator(":focus")).to_contain_text(words(as_html(second.text)))
    expect(feedback).to_be_empty()
    for key in "Tab", "Tab", "Tab", "Enter":  # Show the answer
        desktop.keyboard.press(key)
    expect(feedback).to_contain_text(f"The answer is {second.key}.")

    place = next(n for n, drawn in enumerate(asked) if not isinstance(drawn[0], Numeric))
    form, choice = forms.nth(place), asked[place][0]
    form.get_by_role("button", name="Check").press("Enter")
    expect(form.get_by_role("status")).to_have_text("Choose one of the options.")
    form.get_by_role("radio").first.press("Space")
    for key in ["ArrowDown"] * choice.options.index(choice.answer) + ["Tab", "Enter"]:
        desktop.keyboard.press(key)
    expect(form.get_by_role("status")).to_contain_text("Right.")


def test_a_typed_number_is_read_as_the_drill_reads_it(desktop):
    cases = ["0.75", "0,75", "75%", "3/4", " 75 % ", "−0,125", "- 1/8", "1,234.5", "1.234,5", "2E6"]
    cases += ["1\N{NO-BREAK SPACE}234,5", "2.000.000", "1,250", "3/0", "", "nan", "1e999", "0x10"]
    cases += ["1+1", "1 3/4", "Infinity", "9" * 41, "０.７５", "٣/٤", "1/1e999", "alert(1)"]
    rng = random.Random(0)
    pieces = [*"0127.,  /%-+e", "000", "250"]
    cases += ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(5000)]

    def in_python(text):
        try:
            return read_number(text)
        except ValueError as problem:
            return str(problem)

    desktop.add_script_tag(path=site.THEME / "_static/typed.js")
    in_the_page = desktop.evaluate(
        "all => all.map(t => { try { return readNumber(t) } catch (e) { return e.message } })",
        cases,
    )
    assert in_the_page[:4] == [0.75] * 4
    for text, reading in zip(cases, in_the_page, strict=True):
        assert (float(reading) if isinstance(reading, int) else reading) == in_python(text), text


# Search

FIRST_RESULTS = """queries => queries.map(query => {
    const form = document.querySelector("#search");
    form.q.value = query;
    form.requestSubmit();
    return document.querySelector("#results a")?.getAttribute("href") ?? "";
})"""


def search(page, out, query):
    visit(page, out / "search.html", "?" + urlencode({"q": query}))
    return page.locator("#results li")


def follow(page, result):
    result.locator("a").tap()
    page.wait_for_url(re.compile("find="))
    page.wait_for_selector("html.ready")
    return page.locator(".found mark").first


def test_a_search_from_the_menu_lands_on_the_match(out, phone):
    visit(phone, out / "index.html")
    phone.locator(".nav-overlay-icon").tap()
    phone.get_by_placeholder("Search").fill("z-score")
    phone.keyboard.press("Enter")
    result = phone.locator("#results li").first
    expect(result).to_contain_text("10 · Scaling")
    match = follow(phone, result)
    expect(match).to_have_text("z-score")
    expect(match).to_be_in_viewport(ratio=1)
    expect(phone.locator(".found")).to_contain_text("how many standard deviations")


def test_every_name_in_the_glossary_leads_first_to_a_lesson_that_teaches_it(out, pages, desktop):
    taught = {}
    for row in (COURSE / "docs/glossary.md").read_text("utf-8").splitlines():
        if row.startswith("| **"):
            term, also, _, links = re.sub(r"[*`]| \([^.)]*\)|sometimes ", "", row).split("|")[1:5]
            for name in filter(None, map(str.strip, [term, *also.split(",")])):
                taught.setdefault(name, set()).update(re.findall(r"notebooks/\w+", links))
    assert len(taught) > 500
    search(desktop, out, "")
    ids = {path: {tag["id"]: tag for tag in soup.select("[id]")} for path, soup in pages.items()}
    in_bold = 0
    for name, link in zip(taught, desktop.evaluate(FIRST_RESULTS, list(taught)), strict=True):
        first = urlsplit(link)
        alike = [other for other in taught if other.lower().rstrip("s") == name.lower().rstrip("s")]
        assert any(first.path.removesuffix(".html") in taught[other] for other in alike), name
        in_bold += bool(ids[out / first.path][first.fragment].strong)
    assert in_bold > 0.9 * len(taught)  # which is how a lesson introduces a term


def test_spelling_hyphens_and_plurals_do_not_matter(out, desktop):
    search(desktop, out, "")
    for queries in [
        ["z-score", "Z scores", "zscore", "standard score"],
        ["regularisation", "regularization"],
        ["k-nearest neighbours", "k nearest neighbors", "kNN"],
        ["R²", "R^2", "r2"],
    ]:
        found = [urlsplit(link) for link in desktop.evaluate(FIRST_RESULTS, queries)]
        assert len({(url.path, url.fragment) for url in found}) == 1, queries


@pytest.mark.parametrize("inside", ["details:not(.hide) > p", "details.hide pre"])
def test_a_match_in_a_folded_block_is_opened_and_in_view(out, pages, phone, inside):
    passage = pages[out / METRICS].select(inside)[-1]
    phrase = re.findall(r"\b\w+(?: \w+){4}\b", passage.get_text())[0]
    results = search(phone, out, phrase)
    link = phone.locator(f"a[href^='{METRICS}'][href$='#{passage['id']}']")
    expect(follow(phone, results.filter(has=link))).to_be_in_viewport()


def test_search_does_not_give_away_feedback(out):
    index = (out / "search-index.js").read_text("utf-8")
    for question in site_questions.pick("03"):
        for variant in site_questions.variants(question):
            for text in variant.working, *(reason for _, reason in variant.mistakes):
                assert words(as_html(text)) not in index


def test_a_search_that_finds_nothing_says_so(out, phone):
    for query in "qqqzzz", "((*[", "<b>qqq</b>":
        expect(search(phone, out, query)).to_have_count(0)
        expect(phone.locator("#count")).to_contain_text(f"Nothing was found for “{query}”")


# Paper


def test_a_lesson_prints_as_a_handout(out, pages, desktop, tmp_path):
    assert shutil.which("pdftotext"), "This needs Poppler's pdftotext and pdfimages on PATH."
    visit(desktop, out / METRICS)
    desktop.locator(".reveal").first.dispatch_event("click")
    live = desktop.locator(".live").first
    live.get_by_role("slider").press("End")
    _, sentence = shown(live)
    desktop.pdf(path=(pdf := tmp_path / "handout.pdf"), format="A4")

    def read(*command):
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    def squeezed(text):
        return "".join(text.split())

    text, soup = squeezed(read("pdftotext", "-raw", pdf, "-")), pages[out / METRICS]
    longest = max(soup.select(".cell > .cell_input pre"), key=lambda pre: len(pre.get_text()))
    kept = [
        longest,
        soup.select_one("details:not(.hide) > p"),
        soup.select_one(".question .text p"),
    ]
    for wanted in sentence, *(tag.get_text() for tag in kept):
        assert squeezed(wanted) in text
    controls = ["Show the", "Other numbers", "Enlarge", "On this page", "Previous", "Back to top"]
    for unwanted in *controls, "Drawing only", "The answer is", "Scroll sideways":
        assert squeezed(unwanted) not in text
    pictures = re.findall(r"^ *\d+ +\d+ image", read("pdfimages", "-list", pdf), re.MULTILINE)
    assert len(pictures) == len(soup.select("img"))  # one that was split would be listed twice
    expect(desktop.locator("details[open]")).to_have_count(0)


# The command


def test_a_selection_has_no_dead_links_and_its_pages_are_the_same_each_time(out, pages, tmp_path):
    cli.main(["site", str(tmp_path), "--lessons", "03", "10"])
    built = {path: parse(path) for path in tmp_path.rglob("*.html")}
    assert_links_resolve(tmp_path, built)
    for folder in "notebooks", "exercises", "live", "_static/figures/notebooks":
        assert {path.name[:2] for path in (tmp_path / folder).glob("[0-9]*")} == {"03", "10"}
    assert "lesson 02 (not on this site)" in built[tmp_path / METRICS].get_text()
    here, there = built[tmp_path / METRICS], pages[out / METRICS]
    assert str(here.select_one(".questions")) == str(there.select_one(".questions"))


def test_an_unknown_lesson_is_refused(tmp_path):
    with pytest.raises(CommandError, match="no lesson '77'"):
        site.build_site(tmp_path / "site", lessons=["77"])
    assert not list(tmp_path.iterdir())


def test_a_folder_with_only_git_and_ds_store_is_used_and_they_are_kept(small_course, tmp_path):
    out = tmp_path / "site"
    (out / ".git/refs").mkdir(parents=True)
    (out / ".git/HEAD").write_text("mine")
    (out / ".DS_Store").write_text("mine")
    mine = contents(out)
    site.build_site(out)
    first = contents(out)
    assert (out / "index.html").exists() and mine.items() < first.items()
    site.build_site(out)
    assert contents(out) == first and (out / ".git/refs").is_dir()


def test_solutions_are_left_out(out):
    assert not solutions_in(out)


def test_solutions_come_when_asked_for_and_go_again(small_course, tmp_path):
    out = tmp_path / "site"
    site.build_site(out, solutions=True)
    assert len(solutions_in(out)) > 2 and MARKER in solutions_in(out)
    assert parse(out / "exercises/02_confusion_matrix.html").select(
        "article a[href^='solutions/02']"
    )
    (out / "CNAME").write_text("mine")
    site.build_site(out)
    assert not solutions_in(out)
    assert not (out / "exercises/solutions").exists()
    assert (out / "CNAME").read_text() == "mine"

    mine = out / "exercises/solutions/02_confusion_matrix.html"
    mine.parent.mkdir()
    mine.write_text("mine")
    with pytest.raises(CommandError, match="Move your file"):
        site.build_site(out, solutions=True)
    assert mine.read_text() == "mine"


def test_dollars_stay_text_and_odd_links_work(small_course, tmp_path, desktop):
    prices = "It costs $5 or $10, say $5-$10."
    outputs = [
        new_output("stream", text="$a$ $$b$$"),
        new_output("display_data", {"text/html": "<b>$c$ $$d$$</b>"}),
    ]
    links = "[Up](#What's-the-Price?), [out](../README.md), `[code](gone.md)`"
    cells = [
        new_markdown_cell(f"# 99 · Money\n\n## What's the Price?\n\n{prices} So $x^2$. {links}"),
        new_code_cell("pass", outputs=outputs),
    ]
    metadata = read_notebook(LESSONS[0]).metadata
    notebook = new_notebook(cells=cells, metadata=metadata)
    write_notebook(small_course / "notebooks/99_money.ipynb", notebook)
    site.build_site(tmp_path / "site")
    visit(desktop, tmp_path / "site/notebooks/99_money.html")
    for text in prices, "$a$ $$b$$", "$c$ $$d$$", "[code](gone.md)":
        assert text in desktop.inner_text("article")
    assert desktop.locator("mjx-container").count() == 1
    (link,) = desktop.locator("article p a").all()
    assert desktop.locator(link.get_attribute("href")).count() == 1


@pytest.mark.parametrize("name", [".", "index.html"])
def test_other_peoples_files_are_refused(tmp_path, name):
    mine = tmp_path / "index.html"
    mine.write_text("mine")
    with pytest.raises(CommandError, match="new or empty folder"):
        site.build_site(tmp_path / name)
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"
