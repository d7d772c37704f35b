"""Build the XML elements of Moodle's format and of Canvas's."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """The innermost of new nested elements, as in "name/text". It has the text and attributes."""
    element = parent
    for tag in path.split("/"):
        element = SubElement(element, tag)
    if text is not None:
        element.text = str(text)
    element.attrib.update(attributes)
    return element


def as_xml(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    body = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


def platform_html(html: str) -> str:
    """This HTML with lines in its tables, since a platform has no style sheet of ours."""
    return html.replace("<table>", '<table border="1" cellpadding="6">')
