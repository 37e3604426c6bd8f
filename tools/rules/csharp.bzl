"""Builds .NET assemblies with Mono's mcs and ilasm.

A target's only output is its assembly, so $(rootpath) works on it. Its runfiles also hold the
assemblies that it depends on, each in the folder where it was built.
"""

_AssemblyInfo = provider(
    doc = "What a compiler needs in order to use an assembly.",
    fields = {"closure": "depset of the assembly and all that it references."},
)

def _references(ctx):
    return depset(transitive = [
        dep[_AssemblyInfo].closure if _AssemblyInfo in dep else dep[DefaultInfo].files
        for dep in ctx.attr.deps
    ])

def _providers(ctx, references):
    closure = depset([ctx.outputs.out], transitive = [references])
    return [
        DefaultInfo(
            files = depset([ctx.outputs.out]),
            runfiles = ctx.runfiles(transitive_files = closure),
        ),
        _AssemblyInfo(closure = closure),
    ]

def _csharp_impl(ctx):
    references = _references(ctx)
    args = ctx.actions.args()
    args.add_all(["-warnaserror", "-langversion:latest", "-deterministic", "-optimize"])
    args.add(ctx.attr._target, format = "-target:%s")
    args.add(ctx.outputs.out, format = "-out:%s")
    args.add_all(references, format_each = "-r:%s")
    args.add_all(ctx.attr.system_references, format_each = "-r:%s")
    args.add_all(ctx.attr.flags)
    args.add_all(ctx.files.srcs)
    ctx.actions.run(
        executable = "mcs",
        arguments = [args],
        inputs = depset(ctx.files.srcs, transitive = [references]),
        outputs = [ctx.outputs.out],
        mnemonic = "CSharpCompile",
        progress_message = "Compiling %{output}",
        use_default_shell_env = True,
    )
    return _providers(ctx, references)

def _csharp_rule(target, doc):
    return rule(
        implementation = _csharp_impl,
        doc = doc,
        attrs = {
            "deps": attr.label_list(allow_files = [".dll", ".exe"], doc = "Assemblies to reference."),
            "flags": attr.string_list(doc = "More options for mcs, such as -unsafe."),
            "out": attr.output(mandatory = True, doc = "The file, which names the assembly."),
            "srcs": attr.label_list(allow_files = [".cs"], allow_empty = False),
            "system_references": attr.string_list(doc = "Class library assemblies, by name."),
            "_target": attr.string(default = target),
        },
    )

csharp_library = _csharp_rule("library", "Compiles C# to a .dll.")
csharp_binary = _csharp_rule("exe", "Compiles C# to an .exe for `mono` to run.")

def _il_library_impl(ctx):
    args = ctx.actions.args()
    args.add_all(["-dll", "-quiet"])
    args.add(ctx.outputs.out, format = "-output:%s")
    args.add_all(ctx.files.srcs)
    ctx.actions.run(
        executable = "ilasm",
        arguments = [args],
        inputs = ctx.files.srcs,
        outputs = [ctx.outputs.out],
        mnemonic = "IlAssemble",
        progress_message = "Assembling %{output}",
        use_default_shell_env = True,
    )
    return _providers(ctx, depset())

il_library = rule(
    implementation = _il_library_impl,
    doc = "Assembles IL to a .dll, for what mcs cannot express.",
    attrs = {
        "out": attr.output(mandatory = True),
        "srcs": attr.label_list(allow_files = [".il"], allow_empty = False),
    },
)
