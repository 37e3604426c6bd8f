"""Types lines into a program on a terminal:  terminal.py LINES PROGRAM [ARGUMENT...]

Prints the line of its last answer that starts with "got", or else all of that answer.
"""

import os
import pty
import re
import select
import sys

child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[2], sys.argv[2:])


def read_until(pattern):
    text = ""
    while not re.search(pattern, text) and select.select([terminal], [], [], 20)[0]:
        text += os.read(terminal, 4096).decode()
    return text


read_until("> ")
for line in sys.argv[1].split("\n"):
    os.write(terminal, line.encode() + b"\n")
    output = read_until(r"\n> ")
os.close(terminal)
os.waitpid(child, 0)
answer = re.search(r"^got[^\r]*", output, re.MULTILINE)
print(answer[0] if answer else output)
