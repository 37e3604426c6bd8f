#!/usr/bin/env bash
# Fails if a case of calls.lua or frame.lua takes more instructions than ceilings.toml allows.
exec python3 -B -m tools.benchmark instructions --built .
