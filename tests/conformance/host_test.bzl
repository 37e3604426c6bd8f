"""Runs a program, by default the driver of Lua scripts, on real managed runtimes.

The program learns of its runtime from test_host.h, or from host.sh if it is a shell script.
"""

# For each runtime that is not installed, the variable that lists its builds.
_BUILDS = {
    "il2cpp": "ZMETA_IL2CPP_BUILDS",
    "unity_mono": "ZMETA_MONO_BUILDS",
}

# The installed Mono in each of its suspend modes, and the builds of Unity's runtimes.
_ALL_HOSTS = ["preemptive", "hybrid"] + _BUILDS.keys()

def _paths(labels):
    return " ".join(["$(rootpaths %s)" % label for label in labels])

def host_test(
        name,
        hosts = _ALL_HOSTS,
        program = "//tests/conformance:driver",
        scripts = [],
        assemblies = [],
        late_assemblies = [],
        rules = [],
        plans = None,
        prelude = None,
        data = [],
        env = {},
        tags = [],
        is_slow = False):
    """Makes NAME_HOST_test for each host. One of Unity's runs on each build, or is skipped.

    Args:
      name: the start of the targets' names.
      hosts: some of preemptive, hybrid, il2cpp and unity_mono.
      program: a GoogleTest program, or any other that is one test.
      scripts: Lua or Markdown files, which become the program's arguments.
      assemblies: what the test needs besides the class library. //tests/suite must list them.
      late_assemblies: those that the test itself loads, and that no Player holds.
      rules: rule files for the assemblies.
      plans: their zmeta_plans, for the installed Mono. Any other host's are made by the test.
      prelude: a Lua file for the driver to run in each state before the script.
      data: as for any test.
      env: as for any test. ZMETA_TEST_DIALECT=xlua chooses that dialect.
      tags: as for any test.
      is_slow: whether the sanitizers leave out hybrid suspend, where they check less.
    """
    preludes = [prelude] if prelude else []
    installed_plans = [plans] if plans else []
    files = [program] + scripts + assemblies + late_assemblies + rules + preludes + data
    for host in hosts:
        if host in _BUILDS:
            settings = {"ZMETA_TEST_HOST": host, "ZMETA_TEST_BUILDS_VARIABLE": _BUILDS[host]}
        else:
            settings = {
                "MONO_THREADS_SUSPEND": host,
                "ZMETA_TEST_HOST": "mono",
                "ZMETA_TEST_PLANS": _paths(installed_plans),
            }
        unsanitized = ["optimized_only"] if is_slow and host == "hybrid" else []
        native.sh_test(
            name = "%s_%s_test" % (name, host),
            size = "small",
            timeout = "eternal" if host in _BUILDS else "long",
            srcs = ["//tests/conformance:run_on_host.py"],
            args = ["$(rootpaths %s)" % label for label in [program] + scripts],
            data = ["//tests/conformance:host_files"] + files + ([] if host in _BUILDS else installed_plans),
            env = env | settings | {
                "ZMETA_TEST_ASSEMBLIES": _paths(assemblies),
                "ZMETA_TEST_LATE_ASSEMBLIES": _paths(late_assemblies),
                "ZMETA_TEST_PRELUDE": _paths(preludes),
                "ZMETA_TEST_RULES": _paths(rules),
            },
            # Bazel cannot see that a build has changed, so it must not reuse a result.
            tags = tags + unsanitized + (["external"] if host in _BUILDS else []),
        )
