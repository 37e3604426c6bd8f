#!/usr/bin/env bash
exec python3 -B -m unittest tests.benchmarks.report_test
