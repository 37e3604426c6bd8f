"""Compiles the sources of a library as one file.

Most of a small source's compile time goes into the headers that it includes, and a folder's sources
include the same ones. Joined, they compile several times faster, and calls between them can be
inlined. In return, the names in their anonymous namespaces must differ.
"""

def joined_library(name, srcs = None, hdrs = None, generated_srcs = [], **kwargs):
    """A cc_library that compiles `srcs` together.

    Args:
      name: The library's name.
      srcs: Source files of this package, by default all. Each must also compile alone, as clang-tidy
        has it do.
      hdrs: Its headers, by default all.
      generated_srcs: Further sources, which are compiled one by one.
      **kwargs: As for cc_library.
    """
    srcs = srcs or native.glob(["*.cc"])
    lines = ['#include "{}/{}"'.format(native.package_name(), source) for source in srcs]
    native.genrule(
        name = name + "_joiner",
        outs = [name + "_joined.cpp"],
        cmd = "cat > $@ <<END\n{}\nEND".format("\n".join(lines)),
        testonly = kwargs.get("testonly"),
        visibility = ["//visibility:private"],
    )
    native.cc_library(
        name = name + "_parts",
        textual_hdrs = srcs,
        testonly = kwargs.get("testonly"),
        visibility = ["//visibility:private"],
    )
    native.cc_library(
        name = name,
        srcs = [name + "_joined.cpp"] + generated_srcs,
        hdrs = hdrs or native.glob(["*.h"]),
        implementation_deps = [name + "_parts"],
        **kwargs
    )
