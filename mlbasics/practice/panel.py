"""The drill as a learner sees it: a question, one box to type in, and a few buttons."""

import asyncio
import html
from typing import Any

import ipywidgets
from IPython.display import publish_display_data

from mlbasics.authoring.stills import NEEDS_KERNEL, WIDGET
from mlbasics.practice import record
from mlbasics.practice.drilling import Drill
from mlbasics.practice.links import link
from mlbasics.practice.questions import LETTERS, MultipleChoice, as_html, lessons, title
from mlbasics.practice.sheets import learners_folder

STYLE = """<style>
.drill .widget-html-content { line-height: 1.5; font-size: var(--jp-content-font-size1) }
.drill p { margin: 0.4em 0 }
.drill table { border-collapse: collapse }
.drill th, .drill td { border: 1px solid var(--jp-border-color1); padding: 0.2em 0.8em }
.drill a { color: var(--jp-content-link-color); text-decoration: underline }
</style>"""


def drill(*lessons: str | int) -> None:
    """Ask questions on these lessons, as in drill("03"), or on the ones that you have started."""
    panel = Panel(Drill(lessons, learners_folder()))
    forms = {
        WIDGET: {"model_id": panel.box.model_id, "version_major": 2, "version_minor": 0},
        "text/plain": "Run this cell to start the drill.",
    }
    publish_display_data(forms, {NEEDS_KERNEL: True})


class Panel:
    def __init__(self, sitting: Drill) -> None:
        self.sitting = sitting
        self.question, self.feedback = ipywidgets.HTML(), ipywidgets.HTML()
        self.letters = [
            ipywidgets.Button(description=letter, layout={"width": "3em", "flex": "none"})
            for letter in LETTERS
        ]
        self.options = [ipywidgets.HBox([button, ipywidgets.HTML()]) for button in self.letters]
        self.entry = ipywidgets.Text(description="Your answer", continuous_update=False)
        self.entry.style.description_width = "initial"
        self.onward = ipywidgets.Button(button_style="primary")
        self.give_up = ipywidgets.Button(description="I do not know")
        controls = ipywidgets.Box(
            [self.entry, self.onward, self.give_up], layout={"flex_flow": "row wrap"}
        )
        self.box = ipywidgets.VBox(
            [self.question, *self.options, controls, self.feedback], layout={"max_width": "50em"}
        ).add_class("drill")

        for button in self.letters:
            button.on_click(lambda button: self._answer(button.description))
        self.onward.on_click(self._go_on)
        self.give_up.on_click(self._give_up)
        self._enter_pressed = False
        self.entry.on_msg(self._on_enter)
        self.entry.observe(self._finish_enter, "value")
        self._show_question()

    def _on_enter(self, _: object, message: dict[str, Any], buffers: object) -> None:
        """The browser reports Enter first, and then the box's text, if that has changed.

        A change alone is no answer: it also comes when the learner leaves to find a calculator.
        """
        if message.get("event") != "submit":
            return
        if self.sitting.marked:
            self._go_on()
        else:
            self._enter_pressed = True
            asyncio.get_running_loop().call_later(0.3, self._finish_enter)

    def _finish_enter(self, _: object = None) -> None:
        if self._enter_pressed:
            self._enter_pressed = False
            self._answer(self.entry.value)

    def _go_on(self, _: object = None) -> None:
        if self.sitting.marked:
            self.sitting.ask()
            self._show_question()
            self.entry.focus()
        else:
            self._answer(self.entry.value)

    def _answer(self, typed: str) -> None:
        try:
            right = self.sitting.answer(typed).right
        except ValueError as problem:
            self._say(f"<p>{html.escape(str(problem))}</p>")
        else:
            self._show_result("✔ Right." if right else f"✘ {html.escape(typed)} is not right.")

    def _give_up(self, _: object) -> None:
        self.sitting.give_up()
        self._show_result("")

    def _show_question(self) -> None:
        variant, answers = self.sitting.variant, self.sitting.answers
        score = f" · {sum(each.right for each in answers)} right of {len(answers)} so far"
        about = html.escape(f"Lesson {title(self.sitting.question.lesson)}")
        self.question.value = (
            f"{STYLE}<p><b>{about}</b>{score if answers else ''}</p>{as_html(variant.prompt)}"
        )
        options = variant.options if isinstance(variant, MultipleChoice) else []
        for place, row in enumerate(self.options):
            row.layout.display = "flex" if place < len(options) else "none"
        for row, option in zip(self.options, options, strict=False):
            row.children[1].value = as_html(option)
        self.entry.value = ""
        self.entry.placeholder = f"a {'letter' if options else 'number'}, then Enter"
        self._set_buttons(asking=True)
        self._say("")

    def _show_result(self, verdict: str) -> None:
        marked, question = self.sitting.marked, self.sitting.question
        assert marked
        page = f"<p><b>{verdict}</b></p>{as_html(marked.feedback)}"
        if not marked.right:
            lesson = self.sitting.folder / "notebooks" / lessons()[question.lesson].name
            page += (
                f"<p>The answer is <b>{self.sitting.variant.key}</b>. This question will come "
                f"back. Reread {link(question.section, lesson, question.section)}.</p>"
            )
        if self.sitting.unsaved:
            path = html.escape(str(self.sitting.folder / record.FILE))
            page += f"<p>Your answers are not being saved: {path} cannot be written to.</p>"
        self._say(page)
        self._set_buttons(asking=False)
        self.entry.focus()

    def _set_buttons(self, asking: bool) -> None:
        self.onward.description = "Check" if asking else "Next (Enter)"
        for button in *self.letters, self.give_up:
            button.disabled = not asking

    def _say(self, page: str) -> None:
        self.feedback.value = f'<div role="status">{page}</div>'
