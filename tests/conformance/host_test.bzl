"""Runs a GoogleTest program, by default the driver of Lua scripts, on a real managed runtime.

The program gets its runtime from test_host.h. Both macros take:

  name: the target's name, or its start.
  program: a cc_binary.
  scripts: Lua or Markdown files, which become the program's arguments.
  prelude: a Lua file for the driver to run in each state before the script.
  data, env: as for any test. ZMETA_TEST_DIALECT=xlua in `env` chooses that dialect.
"""

_DRIVER = "//tests/conformance:driver"

def _host_test(name, settings, program = _DRIVER, scripts = [], prelude = None, data = [], env = {}):
    preludes = [prelude] if prelude else []
    native.sh_test(
        name = name,
        size = "small",
        timeout = "moderate",
        srcs = ["//tests/conformance:run_on_host.sh"],
        args = ["$(rootpaths %s)" % label for label in [program] + scripts],
        data = [program, "//tests/conformance:check.lua"] + scripts + preludes + data,
        env = settings | env | {"ZMETA_TEST_PRELUDE": "$(rootpath %s)" % p for p in preludes},
    )

def mono_test(name, plans, assemblies = [], modes = ["preemptive", "hybrid"], data = [], **kwargs):
    """Makes NAME_MODE_test for each suspend mode. Mono looks in the folders of `assemblies`."""
    for mode in modes:
        _host_test(
            name = "%s_%s_test" % (name, mode),
            settings = {
                "MONO_THREADS_SUSPEND": mode,
                "ZMETA_TEST_ASSEMBLIES": " ".join(["$(rootpath %s)" % a for a in assemblies]),
                "ZMETA_TEST_HOST": "mono",
                "ZMETA_TEST_PLANS": "$(rootpath %s)" % plans,
            },
            data = [plans] + assemblies + data,
            **kwargs
        )

def il2cpp_test(name, data = [], **kwargs):
    """Makes NAME_il2cpp_test, for each build in ZMETA_IL2CPP_BUILDS. It is skipped without one."""
    _host_test(
        name = name + "_il2cpp_test",
        settings = {"ZMETA_TEST_HOST": "il2cpp"},
        data = ["//builder/cli:zmeta"] + data,
        **kwargs
    )
