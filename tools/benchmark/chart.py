"""The README's chart, as SVG: warm calls on the left and cold start on the right."""

from html import escape

from . import calls, cold
from .bench import ZMETA, Sample
from .report import show

WIDTH, HEIGHT = 900, 560
TOP, BOTTOM = 82, HEIGHT - 44
MARGIN, COLD_LEFT = 24, 490
OURS, PEER, FLOOR = "#0969da", "#e08a1e", "#8c959f"
INK, FAINT_INK = "#1f2328", "#59636e"


def text(x: float, y: float, words: str, size: int = 12, **style: str) -> str:
    """`y` is the middle of the line."""
    attributes = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in style.items())
    position = f'x="{x:.1f}" y="{y + size * 0.35:.1f}"'
    return f'<text {position} font-size="{size}"{attributes}>{escape(words)}</text>'


def bar(x: float, y: float, length: float, thickness: float, colour: str, label: str) -> str:
    """`y` is the middle of the bar."""
    length = max(length, 1.5)
    return (
        f'<rect x="{x}" y="{y - thickness / 2:.1f}" width="{length:.1f}" height="{thickness:.1f}" '
        f'fill="{colour}"/>{text(x + length + 5, y, label, 11)}'
    )


def warm_panel(subjects: dict[str, Sample]) -> list[str]:
    left, longest_bar = MARGIN + 104, 280
    ours, peer = calls.crossings(subjects[ZMETA]), calls.fastest_peer(subjects)
    if peer:
        other, colour, legend = calls.crossings(subjects[peer]), PEER, peer
    else:
        floor = subjects[ZMETA]["floor"]
        other, colour, legend = dict.fromkeys(ours, floor), FLOOR, "a stock C function of Lua's"
    scale = longest_bar / max(*ours.values(), *other.values())
    parts = [
        text(MARGIN, 28, "Warm calls, ns", 16, font_weight="bold"),
        bar(left, 58, 11, 11, OURS, ZMETA),
        bar(left + 75, 58, 11, 11, colour, legend),
    ]
    step = (BOTTOM - TOP) / len(ours)
    for row, (case, ns) in enumerate(ours.items()):
        y = TOP + (row + 0.5) * step
        parts += [
            text(left - 8, y, case.replace("csharp_to_lua", "C# to Lua").replace("_", " "),
                 text_anchor="end"),
            bar(left, y - 6, ns * scale, 11, OURS, f"{ns:,.0f}"),
            bar(left, y + 6, other[case] * scale, 11, colour, f"{other[case]:,.0f}"),
        ]
    return parts


def cold_panel(totals: cold.Samples) -> list[str]:
    left, longest_bar = COLD_LEFT + 120, 220
    groups = [
        ("Create the environment", "touch", "environment_ms"),
        (cold.heading(totals, "touch"), "touch", "ms"),
        (cold.heading(totals, "first-call"), "first-call", "ms"),
    ]
    parts = [text(COLD_LEFT, 28, "Cold start, ms", 16, font_weight="bold")]
    group_height = (BOTTOM - TOP) / len(groups)
    for number, (title, name, figure) in enumerate(groups):
        top = TOP + number * group_height
        times = {subject: sample[figure] for subject, sample in totals[name].items()}
        step = min(26, (group_height - 36) / len(times))
        scale = longest_bar / max(times.values())
        parts.append(text(COLD_LEFT, top + 8, title, 13, font_weight="bold"))
        for row, (subject, ms) in enumerate(times.items()):
            y = top + 22 + (row + 0.5) * step
            colour = {ZMETA: OURS, cold.MONO_ALONE: FLOOR}.get(subject, PEER)
            parts += [
                text(left - 8, y, subject, text_anchor="end"),
                bar(left, y, ms * scale, step * 0.7, colour, show(ms)),
            ]
    return parts


def draw(warm: dict[str, Sample], totals: cold.Samples, mode: str, machine: str) -> str:
    notes = [f"Shorter is faster. Mono, {mode} suspend; {machine}."]
    if len(warm) > 1:
        notes.append("Much of a C# peer's cold start is Mono compiling it, which IL2CPP would spare.")
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" fill="{INK}">',
        "<title>The time of warm calls and of a cold start</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff"/>',
        *warm_panel(warm),
        *cold_panel(totals),
        text(MARGIN, HEIGHT - 20, " ".join(notes), 11, fill=FAINT_INK),
        "</svg>\n",
    ])
