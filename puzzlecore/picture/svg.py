"""A picture as SVG. Needs no other package."""

from base64 import b64encode
from html import escape

from puzzlecore.picture.shapes import (
    ASCENT,
    FONTS,
    Circle,
    Label,
    Picture,
    Rectangle,
    Shape,
    Stroke,
    has_area,
)


def document(picture: Picture) -> str:
    """Return one <svg> element, which serves as a file or as a part of an HTML page."""
    w, h, caption, background = picture.window
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{w}" height="{h}" viewBox="0 0 {w} {h}" '
        f'font-family="{", ".join(FONTS)}, sans-serif" font-weight="bold">',
        f"<title>{escape(caption)}</title>",
        f'<rect width="{w}" height="{h}" fill="{background}"/>',
        *(_element(shape) for shape in picture.shapes if has_area(shape)),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _element(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        x1, y1, x2, y2 = shape.ends()
        return f'<path d="M{x1} {y1}L{x2} {y2}" {_stroke(shape)}/>'
    if isinstance(shape, Rectangle):
        inset, paint = _paint(shape, min(shape.w, shape.h) / 2)
        corner = f'x="{shape.x + inset}" y="{shape.y + inset}"'
        return (
            f'<rect {corner} width="{shape.w - 2 * inset}" height="{shape.h - 2 * inset}" {paint}/>'
        )
    if isinstance(shape, Circle):
        inset, paint = _paint(shape, shape.r)
        return f'<circle cx="{shape.x}" cy="{shape.y}" r="{shape.r - inset}" {paint}/>'
    if isinstance(shape, Label):
        return _text(shape)
    image = shape.image
    return (
        f'<image x="{shape.x}" y="{shape.y}" width="{image.w}" height="{image.h}" '
        f'xlink:href="data:image/{image.format};base64,{b64encode(image.data).decode()}"/>'
    )


def _text(label: Label) -> str:
    style = ""
    if label.bold:  # the font is bold already, so pygame thickens it, and so do we
        style += f' stroke="{label.color}" stroke-width="{label.size / 25}"'
    if label.italic:
        style += ' font-style="italic"'
    if label.underline:
        style += ' text-decoration="underline"'
    baseline = label.y + round(label.size * ASCENT)
    return (
        f'<text x="{label.x}" y="{baseline}" xml:space="preserve" '
        f'font-size="{label.size}" fill="{label.color}"{style}>{escape(label.text)}</text>'
    )


def _stroke(shape: Stroke | Rectangle | Circle) -> str:
    return f'fill="none" stroke="{shape.color}" stroke-width="{shape.width}"'


def _paint(shape: Rectangle | Circle, depth: float) -> tuple[float, str]:
    """Return how far to move the edge inward, and the attributes that paint the shape.

    SVG centres an outline on the edge, while ours grows inward. One of `depth` fills the shape.
    """
    if 0 < shape.width < depth:
        return shape.width / 2, _stroke(shape)
    return 0, f'fill="{shape.color}"'
