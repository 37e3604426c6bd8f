#!/usr/bin/env bash
# Fails if a warm call takes more instructions than ceilings.toml allows.
exec python3 -B -m tools.benchmark instructions --built .
