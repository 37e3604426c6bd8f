"""Compiles a file into a program, as plain C++ so that it works with any toolchain."""

_HEADER = """\
#pragma once

#include <cstdint>
#include <span>

{open}
std::span<const uint8_t> {function}();
{close}
"""

# The extra zero keeps the array legal when the file is empty.
_SOURCE = """\
#include "{header}"

std::span<const uint8_t> {symbol}() {{
alignas(16) static const uint8_t kBytes[] = {{
$$(od -An -v -tu1 $(location {src}) | sed -E 's/ *([0-9]+)/\\1,/g')
0}};
return {{kBytes, sizeof(kBytes) - 1}};
}}
"""

def embedded_file(name, src, symbol, **kwargs):
    """A cc_library whose header, <name>.h, declares `std::span<const uint8_t> symbol()`.

    Args:
      name: The library's name.
      src: The file, or a target with one output. Its bytes are aligned to 16.
      symbol: The function's name, with its namespace if it has one: "zmeta::Prelude".
      **kwargs: Common attributes, such as visibility.
    """
    namespace, _, function = symbol.rpartition("::")
    header = _HEADER.format(
        open = "namespace %s {" % namespace if namespace else "",
        function = function,
        close = "}" if namespace else "",
    )
    source = _SOURCE.format(header = name + ".h", src = src, symbol = symbol)
    native.genrule(
        name = name + "_source",
        srcs = [src],
        outs = [name + ".h", name + ".cc"],
        cmd = "".join([
            "cat > $(location {}) <<END\n{}END\n".format(name + extension, text)
            for extension, text in [(".h", header), (".cc", source)]
        ]),
        testonly = kwargs.get("testonly"),
        visibility = ["//visibility:private"],
    )
    native.cc_library(name = name, srcs = [name + ".cc"], hdrs = [name + ".h"], **kwargs)
