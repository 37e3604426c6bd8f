"""Turns C++ targets into a few files that compile with no build system."""

_SourcesInfo = provider(
    "What a C++ target and its dependencies are made of.",
    fields = {
        "compiled": "The files that are given to the compiler, dependencies first.",
        "defines": "The macros that they need.",
        "texts": "Those files, and all that they may include.",
    },
)

def _merge(targets, compiled = [], defines = [], texts = []):
    infos = [target[_SourcesInfo] for target in targets if _SourcesInfo in target]
    return _SourcesInfo(
        compiled = depset(compiled, transitive = [info.compiled for info in infos], order = "postorder"),
        defines = depset(defines, transitive = [info.defines for info in infos]),
        texts = depset(texts, transitive = [info.texts for info in infos]),
    )

def _sources_impl(_target, ctx):
    def listed(owner, *names):
        return [item for name in names for item in getattr(owner, name, [])]

    texts = [file for file in listed(ctx.rule.files, "srcs", "hdrs", "textual_hdrs") if file.extension != "so"]
    return _merge(
        listed(ctx.rule.attr, "deps", "implementation_deps"),
        compiled = [file for file in listed(ctx.rule.files, "srcs") if file.extension in ("c", "cc", "cpp")],
        defines = listed(ctx.rule.attr, "defines", "local_defines"),
        texts = texts,
    )

_sources = aspect(implementation = _sources_impl, attr_aspects = ["deps", "implementation_deps"])

def _name_of(file):
    """As an #include spells it."""
    return file.short_path.split("/", 2)[2] if file.short_path.startswith("../") else file.short_path

def _amalgamation_impl(ctx):
    own = _merge(ctx.attr.deps)
    elsewhere = {file: True for file in _merge(ctx.attr.without).compiled.to_list()}
    job = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(job, json.encode({
        "defines": own.defines.to_list(),
        "output": ctx.outputs.out.path,
        "paths": {_name_of(file): file.path for file in own.texts.to_list()},
        "rarely_run": ctx.file._rarely_run.path,
        "sources": [_name_of(file) for file in own.compiled.to_list() if file not in elsewhere],
    }))
    ctx.actions.run(
        executable = ctx.file._amalgamate,
        arguments = [job.path],
        inputs = depset([job, ctx.file._rarely_run], transitive = [own.texts]),
        outputs = [ctx.outputs.out],
        progress_message = "Amalgamating %{output}",
        use_default_shell_env = True,
    )

amalgamation = rule(
    implementation = _amalgamation_impl,
    doc = "One source file. Names in the anonymous namespaces of what it joins must differ.",
    attrs = {
        "deps": attr.label_list(aspects = [_sources], doc = "C++ targets, taken with their dependencies."),
        "out": attr.output(mandatory = True),
        "without": attr.label_list(aspects = [_sources], doc = "Likewise, but other files hold these."),
        "_amalgamate": attr.label(default = ":amalgamate.py", allow_single_file = True),
        "_rarely_run": attr.label(default = ":rarely_run.txt", allow_single_file = True),
    },
)

def amalgamated_folder(name, folder, parts, without = [], **kwargs):
    """A filegroup of amalgamations, each of which has what the earlier ones lack.

    Args:
      name: The filegroup's name.
      folder: Where the files are written.
      parts: For each file's name, less its `.cpp`, the C++ targets.
      without: C++ targets that another folder holds.
      **kwargs: Common attributes.
    """
    earlier = without
    for part, deps in parts.items():
        amalgamation(
            name = name + "_" + part,
            out = "%s/%s.cpp" % (folder, part),
            deps = deps,
            without = earlier,
            **kwargs
        )
        earlier = earlier + [target for target in deps if target not in earlier]
    native.filegroup(name = name, srcs = [name + "_" + part for part in parts], **kwargs)

def _header_folder_impl(ctx):
    folder = ctx.actions.declare_directory(ctx.attr.folder)
    copies = [
        "install -D -m 644 -t {}/{} {}".format(folder.path, subfolder, " ".join([
            file.path
            for file in target.files.to_list()
        ]))
        for target, subfolder in ctx.attr.files.items()
    ]
    ctx.actions.run_shell(
        command = " && ".join(copies + ["cp -rL --no-preserve=mode {} {}".format(" ".join(ctx.attr.installed), folder.path)]),
        inputs = ctx.files.files,
        outputs = [folder],
    )
    return DefaultInfo(files = depset([folder]))

header_folder = rule(
    implementation = _header_folder_impl,
    doc = "Gathers the headers that amalgamations name in angle brackets.",
    attrs = {
        "files": attr.label_keyed_string_dict(allow_files = True, doc = "With the subfolder for each."),
        "folder": attr.string(mandatory = True),
        "installed": attr.string_list(doc = "Files and folders of this machine's libraries."),
    },
)
