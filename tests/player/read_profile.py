"""Checks a profile against speedscope's format, and prints the stacks of one view.

read_profile.py FILE VIEW prints one stack to a line, the heaviest first, and then its weight.
"""

import json
import sys
from pathlib import Path

profile = json.loads(Path(sys.argv[1]).read_text("utf-8"))
assert profile["$schema"] == "https://www.speedscope.app/file-format-schema.json"
names = [frame["name"] for frame in profile["shared"]["frames"]]
views = {view["name"]: view for view in profile["profiles"]}
assert list(views) == ["Time", "Lua bytes", "C# bytes", "Crossings"]
for view in views.values():
    assert view["type"] == "sampled" and view["unit"] in ("nanoseconds", "bytes", "none")
    assert len(view["samples"]) == len(view["weights"])
    assert view["endValue"] - view["startValue"] == sum(view["weights"])
    assert all(0 <= frame < len(names) for stack in view["samples"] for frame in stack)

view = views[sys.argv[2]]
for weight, stack in sorted(zip(view["weights"], view["samples"], strict=True), reverse=True):
    line = ";".join(names[frame] for frame in stack)
    sys.stdout.buffer.write(f"{line}\t{weight}\n".encode())
