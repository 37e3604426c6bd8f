"""Lets another workspace use one of zmeta's programs as a tool, whatever its own C++ options."""

_CXXOPT = "//command_line_option:cxxopt"

def _cxx20_impl(settings, _attr):
    return {_CXXOPT: settings[_CXXOPT] + ["-std=c++20"]}

_cxx20 = transition(implementation = _cxx20_impl, inputs = [_CXXOPT], outputs = [_CXXOPT])

def _standalone_binary_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.executable.binary, is_executable = True)
    return [DefaultInfo(executable = link)]

standalone_binary = rule(
    implementation = _standalone_binary_impl,
    doc = "A cc_binary, compiled as C++20.",
    attrs = {"binary": attr.label(cfg = _cxx20, executable = True, mandatory = True)},
    executable = True,
)
