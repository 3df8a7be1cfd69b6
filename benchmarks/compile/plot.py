"""Draws compile time against op count as SVG."""

import math

WIDTH, HEIGHT = 640, 380
LEFT, RIGHT, TOP, BOTTOM = 60, 550, 45, 325
COLOURS = ["#1f6fb4", "#d9730d"]


def ticks(largest: float) -> list[float]:
    """Round values from zero to the first one not below `largest`."""
    unit = 10 ** math.floor(math.log10(largest / 8))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 8 >= largest)
    return [step * index for index in range(math.ceil(largest / step) + 1)]


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def plot(curves: dict[str, list[tuple[int, float]]]) -> str:
    counts = ticks(max(count for curve in curves.values() for count, _ in curve))
    seconds = ticks(max(time for curve in curves.values() for _, time in curve))

    def x(count: float) -> float:
        return LEFT + (RIGHT - LEFT) * count / counts[-1]

    def y(time: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * time / seconds[-1]

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"',
        ' font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(WIDTH / 2, 24, "CPU seconds to compile ops and their registry at -O2"),
        text((LEFT + RIGHT) / 2, HEIGHT - 12, "ops"),
    ]
    parts += [text(x(count), BOTTOM + 20, f"{count:,.0f}") for count in counts]
    for time in seconds:
        parts.append(f'<path d="M{LEFT} {y(time):.0f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y(time) + 4, f"{time:g}", "end"))
    for index, ((name, curve), colour) in enumerate(zip(curves.items(), COLOURS, strict=True)):
        points = " ".join(f"{x(count):.1f},{y(time):.1f}" for count, time in curve)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x(count):.1f}" cy="{y(time):.1f}" r="3" fill="{colour}"/>' for count, time in curve]
        parts.append(text(RIGHT + 12, TOP + 20 * (index + 1), name, "start", colour))
    return "\n".join([*parts, "</svg>\n"])
