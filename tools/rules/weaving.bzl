"""Runs zmeta-weave."""

def woven_library(name, library, out, rules, deps = [], **kwargs):
    """Weaves a copy of an assembly, and evaluates its lists.

    Args:
      name: the target of the woven assembly.
      library: the assembly as it was compiled. Its file must lie in another folder than `out`.
      out: the woven file.
      rules: the rule file, for zmeta_plans.
      deps: each assembly that it refers to, but for the class library and ZLua.dll.
      **kwargs: as for any rule.
    """
    references = deps + [Label("//runtime/managed:ZLua")]
    weaver = Label("//runtime/weaver")
    native.genrule(
        name = name + "_weaving",
        # The weaver is the same for every target, so as a tool it would only be compiled again.
        srcs = [library, weaver] + references,
        outs = [out, rules],
        cmd = "install -m 644 $(location {library}) $(location {out}) && ".format(library = library, out = out) +
              "mono $(location {}) $(location {}) -o $(location {}) ".format(weaver, out, rules) +
              " ".join(["-r $$(dirname $(location %s))" % reference for reference in references]) +
              " >/dev/null",
        **kwargs
    )
    native.filegroup(name = name, srcs = [out], **kwargs)
