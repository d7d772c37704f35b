"""Read and mark a quiz as the platforms' importers do, sharing no code with our writers."""

import base64
import zipfile
from dataclasses import dataclass
from functools import cache
from xml.dom import minidom

from bs4 import BeautifulSoup


@cache
def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def children(node, tag):
    return [child for child in node.childNodes if child.nodeName == tag]


def text(node, path=""):
    for tag in path.split():
        (node,) = children(node, tag)
    return "".join(child.data for child in children(node, "#text")).strip()


@dataclass
class MoodleQuestion:
    node: object

    def __post_init__(self):
        self.html = text(self.node, "questiontext text")
        self.prompt = words(self.html)
        self.files = {}  # by the address that the text must use
        for file in children(children(self.node, "questiontext")[0], "file"):
            address = "@@PLUGINFILE@@" + file.getAttribute("path") + file.getAttribute("name")
            self.files[address] = base64.b64decode(text(file))
        self.is_numeric = self.node.getAttribute("type") == "numerical"
        assert self.is_numeric or self.node.getAttribute("type") == "multichoice"

    def mark(self, response):
        """The first answer that matches gives the mark. The general feedback always shows."""
        general = words(text(self.node, "generalfeedback text"))
        for answer in children(self.node, "answer"):
            if self.is_numeric:
                gap = abs(response - float(text(answer, "text")))
                matches = gap <= float(text(answer, "tolerance"))
            else:
                matches = words(text(answer, "text")) == response
            if matches:
                own = words(text(answer, "feedback text"))
                return int(answer.getAttribute("fraction")), f"{own} {general}"
        return 0, general


def read_moodle(path):
    """A category holds the questions that follow it."""
    categories = {}
    for node in children(minidom.parse(str(path)).documentElement, "question"):
        if node.getAttribute("type") == "category":
            name = text(node, "category text")
            assert name.startswith("$course$/top/")
            current = categories.setdefault(name.split("/")[-1], [])
        else:
            current.append(MoodleQuestion(node))
    return categories


@dataclass
class QtiItem:
    node: object
    files: dict  # those that the manifest lists, by the address that the text must use

    def __post_init__(self):
        self.html = text(self.node, "presentation material mattext")
        self.prompt = words(self.html)

    def mark(self, response):
        """Follow the item's rules in order, until one that holds says to stop."""
        for label in self.node.getElementsByTagName("response_label"):
            if label.childNodes and words(text(label, "material mattext")) == response:
                response = label.getAttribute("ident")
        comments = {
            each.getAttribute("ident"): words(text(each, "flow_mat material mattext"))
            for each in children(self.node, "itemfeedback")
        }
        tests = {
            "other": lambda _: True,
            "varequal": lambda value: response == value,
            "vargte": lambda value: response >= float(value),
            "varlte": lambda value: response <= float(value),
        }
        score, shown = 0, []
        for rule in self.node.getElementsByTagName("respcondition"):
            (condition,) = children(rule, "conditionvar")
            parts = [part for part in condition.childNodes if part.nodeName != "#text"]
            if all(tests[part.nodeName](text(part)) for part in parts):
                for link in children(rule, "displayfeedback"):
                    shown.append(comments[link.getAttribute("linkrefid")])
                if children(rule, "setvar"):
                    score = int(text(rule, "setvar"))
                if rule.getAttribute("continue") != "Yes":
                    break
        return score, " ".join(shown)


def read_qti(path):
    with zipfile.ZipFile(path) as archive:
        manifest = minidom.parseString(archive.read("imsmanifest.xml"))
        resource, *others = manifest.getElementsByTagName("resource")
        files = {}
        for other in others:
            assert other.getAttribute("type") == "webcontent"
            href = children(other, "file")[0].getAttribute("href")
            files[href] = archive.read(href)
        assert resource.getAttribute("type") == "imsqti_xmlv1p2"
        quiz = minidom.parseString(archive.read(children(resource, "file")[0].getAttribute("href")))
    idents = [item.getAttribute("ident") for item in quiz.getElementsByTagName("item")]
    assert len(set(idents)) == len(idents)
    groups = {}
    for group in quiz.getElementsByTagName("section")[1:]:
        assert text(group, "selection_ordering selection selection_number") == "1"
        groups[group.getAttribute("title")] = [QtiItem(i, files) for i in children(group, "item")]
    return groups
