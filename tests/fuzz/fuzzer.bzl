"""Defines a libFuzzer target."""

_ONLY_WITH_SANITIZERS = select({
    "//tools/sanitizers:enabled": [],
    "//conditions:default": ["//tools/sanitizers:missing"],
})

def fuzzer(name, deps, seeds, runs, max_length, srcs = [], data = [], dictionary = None):
    """Makes the library NAME, and under --config=asan the program NAME_fuzzer and NAME_test.

    Args:
      name: the target is in NAME_fuzzer.cc.
      deps: as for a cc_library.
      seeds: sound inputs. Each line of a .txt file is one.
      runs: how many inputs the test tries.
      max_length: of an input, in bytes.
      srcs: more sources.
      data: what the target reads besides its input.
      dictionary: words for the fuzzer to put into inputs.
    """
    native.cc_library(
        name = name,
        srcs = [name + "_fuzzer.cc"] + srcs,
        data = data,
        deps = deps,
        alwayslink = True,
    )
    native.cc_binary(
        name = name + "_fuzzer",
        # The shared runtime would be loaded after libstdc++, which is too late.
        linkopts = ["-fsanitize=fuzzer", "-static-libsan"],
        target_compatible_with = _ONLY_WITH_SANITIZERS,
        deps = [name],
    )
    dictionaries = [dictionary] if dictionary else []
    native.sh_test(
        name = name + "_test",
        size = "medium",
        srcs = ["run_fuzzer.sh"],
        args = ["$(rootpath %s_fuzzer)" % name, str(runs), "-max_len=%d" % max_length] +
               ["-dict=$(rootpath %s)" % words for words in dictionaries] +
               ["$(rootpaths %s)" % seed for seed in seeds],
        data = [name + "_fuzzer"] + seeds + dictionaries,
    )
