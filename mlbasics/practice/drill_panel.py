"""The drill as a learner sees it: a question, one box to type in, and a few buttons."""

import asyncio
from dataclasses import dataclass

from IPython.display import publish_display_data
from ipywidgets import HTML, Box, Button, HBox, Text, VBox

from mlbasics import course
from mlbasics.authoring.stills import NEEDS_KERNEL, WIDGET
from mlbasics.practice import record
from mlbasics.practice.questions import LETTERS, MultipleChoice, as_html
from mlbasics.practice.rendering import render
from mlbasics.practice.saved_sheets import learners_folder
from mlbasics.practice.sitting import Sitting, start_sitting

SECONDS_FOR_TEXT_TO_ARRIVE = 0.3  # after the browser has reported Enter


def drill(*lessons: str | int) -> None:
    """Ask questions on these lessons, as in drill("03"), or on the ones that you have started."""
    panel = Panel(start_sitting(lessons, learners_folder()), make_widgets())
    panel.start()
    forms = {
        WIDGET: {"model_id": panel.widgets.whole.model_id, "version_major": 2, "version_minor": 0},
        "text/plain": "Run this cell to start the drill.",
    }
    publish_display_data(forms, {NEEDS_KERNEL: True})


@dataclass(frozen=True)
class OptionRow:
    button: Button  # it shows the option's letter
    text: HTML
    whole: HBox


@dataclass(frozen=True)
class Widgets:
    question: HTML
    options: list[OptionRow]
    entry: Text
    onward: Button  # "Check", and then "Next"
    give_up: Button
    feedback: HTML
    whole: VBox


def make_widgets() -> Widgets:
    question, feedback = HTML(), HTML()
    options = []
    for letter in LETTERS:
        button = Button(description=letter, layout={"width": "3em", "flex": "none"})
        text = HTML()
        options.append(OptionRow(button, text, HBox([button, text])))
    entry = Text(description="Your answer", continuous_update=False)
    entry.style.description_width = "initial"
    onward = Button(button_style="primary")
    give_up = Button(description="I do not know")

    controls = Box([entry, onward, give_up], layout={"flex_flow": "row wrap"})
    rows = [row.whole for row in options]
    whole = VBox([question, *rows, controls, feedback], layout={"max_width": "50em"})
    whole.add_class("drill")
    return Widgets(question, options, entry, onward, give_up, feedback, whole)


@dataclass
class Panel:
    """Passes the learner's clicks and keys to a sitting, and shows what comes of them."""

    sitting: Sitting
    widgets: Widgets
    enter_was_pressed: bool = False

    def start(self) -> None:
        for row in self.widgets.options:
            row.button.on_click(lambda button: self._answer(button.description))
        self.widgets.onward.on_click(self._go_on)
        self.widgets.give_up.on_click(self._give_up)
        self.widgets.entry.on_msg(self._on_message)
        self.widgets.entry.observe(self._finish_enter, "value")
        self._show_question()

    def _on_message(self, _: Text, message: dict[str, object], buffers: object) -> None:
        """Act on Enter. The browser reports it first, and then the box's text if that has changed.

        A change alone is no answer: it also comes when the learner leaves to find a calculator.
        """
        if message.get("event") != "submit":
            return
        if self.sitting.marked:
            self._go_on()
        else:
            self.enter_was_pressed = True
            asyncio.get_running_loop().call_later(SECONDS_FOR_TEXT_TO_ARRIVE, self._finish_enter)

    def _finish_enter(self, _: object = None) -> None:
        if self.enter_was_pressed:
            self.enter_was_pressed = False
            self._answer(self.widgets.entry.value)

    def _go_on(self, _: object = None) -> None:
        if self.sitting.marked:
            self.sitting.ask()
            self._show_question()
            self.widgets.entry.focus()
        else:
            self._answer(self.widgets.entry.value)

    def _answer(self, typed: str) -> None:
        try:
            marked = self.sitting.answer(typed)
        except ValueError as problem:
            self._show_notice(str(problem))
        else:
            self._show_result("✔ Right." if marked.right else f"✘ {typed} is not right.")

    def _give_up(self, _: Button) -> None:
        self.sitting.give_up()
        self._show_result("")

    def _show_question(self) -> None:
        lesson = course.lesson(self.sitting.question.lesson)
        self.widgets.question.value = render("question.html", sitting=self.sitting, lesson=lesson)

        variant = self.sitting.variant
        options = variant.options if isinstance(variant, MultipleChoice) else []
        for place, row in enumerate(self.widgets.options):
            is_used = place < len(options)
            row.whole.layout.display = "flex" if is_used else "none"
            row.text.value = as_html(options[place]) if is_used else ""
        wanted = "a letter" if options else "a number"
        self.widgets.entry.value = ""
        self.widgets.entry.placeholder = f"{wanted}, then Enter"
        self._set_buttons(asking=True)
        self._show_notice("")

    def _show_result(self, verdict: str) -> None:
        lesson = course.lesson(self.sitting.question.lesson)
        self.widgets.feedback.value = render(
            "result.html",
            sitting=self.sitting,
            verdict=verdict,
            notebook=self.sitting.folder / "notebooks" / lesson.notebook.name,
            record_file=self.sitting.folder / record.FILE,
        )
        self._set_buttons(asking=False)
        self.widgets.entry.focus()

    def _show_notice(self, notice: str) -> None:
        self.widgets.feedback.value = render("notice.html", notice=notice)

    def _set_buttons(self, asking: bool) -> None:
        self.widgets.onward.description = "Check" if asking else "Next (Enter)"
        self.widgets.give_up.disabled = not asking
        for row in self.widgets.options:
            row.button.disabled = not asking
