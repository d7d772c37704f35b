"""What a code cell shows to be true, as lines of text in which numbers stand beside their names."""

import ast
import html
import re


def typed_phrases(cell):
    """Titles, alt texts and other wording in a code cell. They make claims, and prove nothing."""
    strings = [
        node.value
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    return [" ".join(text.split()) for text in strings if re.search(r"[a-z]{2} | [a-z]{2}", text)]


def evidence(cell):
    lines = _code_lines(cell.source)
    typed = [phrase for phrase in typed_phrases(cell) if re.search(r"(?<![A-Za-z])\d", phrase)]
    for output in cell.outputs:
        for line in _output_lines(output):
            line = " ".join(line.split())
            for phrase in sorted(typed, key=len, reverse=True):
                line = line.replace(phrase, re.sub(r"(?<![A-Za-z])[\d.,]*\d", "", phrase))
            lines.append(line)
    return lines


def _code_lines(source):
    """The code without its comments and strings, and without numbers that only set a look."""
    tree = ast.parse(source)
    looks = {"figsize", "alpha", "s", "size", "fontsize", "linewidth", "lw", "xytext", "padding"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = re.sub(r"[\d\\\n'\"]", "", node.value)
        elif isinstance(node, ast.Call) and re.match(r"(plt|ax\w*)\b", ast.unparse(node.func)):
            node.keywords = [keyword for keyword in node.keywords if keyword.arg not in looks]
    return ast.unparse(tree).splitlines()


def _output_lines(output):
    data = output.get("data", {})
    if "<table" in data.get("text/html", ""):
        return [line for table in data["text/html"].split("<table")[1:] for line in _table(table)]
    text = output.get("text") or data.get("text/markdown") or data.get("text/plain", "")
    return [line for line in text.splitlines() if not line.startswith("checksums:")]


def _table(table):
    """Each cell twice: after the headings of its column, and after those of its row."""
    rows = [
        [
            (tag, html.unescape(re.sub("<[^>]+>", " ; ", text)))
            for tag, text in re.findall(r"<(t[hd])\b[^>]*>(.*?)</\1>", row, re.DOTALL)
        ]
        for row in table.split("<tr")[1:]
    ]
    for row in rows:
        heading = " ; ".join(text for tag, text in row if tag == "th")
        yield heading
        for (tag, text), (_, column) in zip(row[::-1], rows[0][::-1], strict=False):
            if tag == "td":
                yield from (f"{column}: {text}", f"{heading}: {text}")
