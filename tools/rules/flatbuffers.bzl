"""Compiles a FlatBuffers schema with the installed flatc, which matches the installed headers."""

def flatbuffer_header(name, src, **kwargs):
    """A cc_library whose one header, <stem>_generated.h, lies beside the schema.

    Args:
      name: The library's name.
      src: The .fbs file, in this package.
      **kwargs: Common attributes, such as visibility.
    """
    header = src.removesuffix(".fbs") + "_generated.h"

    # The pragma keeps compilers and linters from judging code that is not ours.
    native.genrule(
        name = name + "_flatc",
        srcs = [src],
        outs = [header],
        cmd = """
            flatc --cpp --scoped-enums -o $@.tmp $<
            { echo '#pragma GCC system_header'; cat $@.tmp/*.h; } > $@
            rm -r $@.tmp
        """,
        visibility = ["//visibility:private"],
    )
    native.cc_library(
        name = name,
        hdrs = [header],
        deps = [Label("//third_party:flatbuffers")],
        **kwargs
    )
