"""A map as SVG or as Graphviz's DOT."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from core.analysis.maps.graph import (
    FONT_SIZE,
    LINE_HEIGHT,
    PADDING,
    Graph,
    arrow_head,
    curve,
    extent,
    lay_out,
)
from core.atomic import write_atomically
from core.formats.errors import FileError, Origin

_MARGIN = 40


def as_svg(graph: Graph) -> str:
    frames = lay_out(graph)
    width, height = (side + 2 * _MARGIN for side in extent(frames))
    size = {"width": f"{width:g}", "height": f"{height:g}", "font-size": str(FONT_SIZE)}
    root = Element("svg", size | {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    SubElement(root, "rect", width="100%", height="100%", fill="white")
    page = SubElement(root, "g", transform=f"translate({_MARGIN} {_MARGIN})")
    for start, end in graph.arrows:
        path = curve(frames[start], frames[end])
        points = [f"{x:g},{y:g}" for x, y in (*path, *arrow_head(path))]
        SubElement(page, "path", d=f"M{points[0]} C{' '.join(points[1:4])}", fill="none", stroke="#646c78")
        SubElement(page, "polygon", points=" ".join(points[4:]), fill="#646c78")
    for box, frame in frames.items():
        sides = {name: f"{value:g}" for name, value in frame._asdict().items()}
        SubElement(page, "rect", sides, rx="5", fill="#f1f2f4", stroke="#646c78")
        for number, line in enumerate(box.heading + box.body):
            y = frame.y + PADDING + number * LINE_HEIGHT + FONT_SIZE
            weight = {"font-weight": "bold"} if number < len(box.heading) else {}
            SubElement(page, "text", weight, x=f"{frame.x + PADDING:g}", y=f"{y:g}").text = line
    indent(root)
    return tostring(root, "unicode") + "\n"


def as_dot(graph: Graph) -> str:
    numbers = {box: number for number, box in enumerate(graph.boxes)}
    lines = ["rankdir=LR", "node [shape=box, style=rounded]"]
    for box, number in numbers.items():
        label = "".join(f"{_escaped(line)}\\l" for line in box.heading + box.body)
        lines.append(f'n{number} [label="{label}"]')
    lines += [f"n{numbers[start]} -> n{numbers[end]}" for start, end in graph.arrows]
    return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def export(graph: Graph, path: Path) -> None:
    """In the format that the name ends in."""
    writer = {".svg": as_svg, ".dot": as_dot}.get(path.suffix.lower())
    if writer is None:
        raise FileError(Origin(str(path)), "its name must end in .svg or .dot")
    write_atomically(path, writer(graph).encode())


def _escaped(text: str) -> str:
    """Graphviz expands HTML entities in plain labels too."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
