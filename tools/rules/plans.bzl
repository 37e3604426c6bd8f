"""Makes binding plans with `zmeta build`."""

def _folders(files):
    return depset([file.dirname for file in files]).to_list()

def _with_dependencies(targets):
    # The rules of csharp.bzl put what an assembly references into its runfiles.
    return depset(transitive = [
        files
        for target in targets
        for files in [target[DefaultInfo].files, target[DefaultInfo].default_runfiles.files]
    ]).to_list()

def _zmeta_plans_impl(ctx):
    plans = ctx.actions.declare_directory(ctx.label.name)
    references = _with_dependencies(ctx.attr.references + ctx.attr.assemblies)
    stripped_folders = _folders(ctx.files.stripped)
    if len(stripped_folders) > 1:
        fail("the stripped assemblies must lie in one folder, not in %s" % stripped_folders)

    args = ctx.actions.args()
    args.add("build")
    args.add_all(ctx.files.assemblies)
    args.add("-o", plans.path)
    args.add_all(_folders(references), before_each = "-r")
    args.add_all(ctx.files.rules, before_each = "--rules")
    args.add_all(stripped_folders, before_each = "--stripped")
    if not ctx.attr.system_references:
        args.add("--no-system-references")
    args.add_all(ctx.attr.flags)
    ctx.actions.run(
        executable = ctx.executable._zmeta,
        arguments = [args],
        inputs = references + ctx.files.rules + ctx.files.stripped,
        outputs = [plans],
        mnemonic = "ZmetaBuild",
        progress_message = "Planning %{label}",
    )
    return [DefaultInfo(files = depset([plans]), runfiles = ctx.runfiles(files = [plans]))]

_ASSEMBLY = [".dll", ".exe"]

# Another workspace may be building for a phone, so there the builder is a tool like any other. In
# zmeta's own it is the one that is tested, so that it is compiled once and not twice.
_IS_DEPENDENCY = Label(":plans.bzl").workspace_name != ""
_BUILDER = "//tools/rules:zmeta" if _IS_DEPENDENCY else "//builder/cli:zmeta"
_BUILDER_CONFIGURATION = "exec" if _IS_DEPENDENCY else "target"

zmeta_plans = rule(
    implementation = _zmeta_plans_impl,
    doc = "A folder, named after the target, with the plans of assemblies and of all that they reference.",
    attrs = {
        "assemblies": attr.label_list(allow_files = _ASSEMBLY, allow_empty = False, mandatory = True),
        "flags": attr.string_list(doc = "More options for `zmeta build`, such as --strict."),
        "references": attr.label_list(
            allow_files = _ASSEMBLY,
            doc = "Where references are found, besides the `deps` of `assemblies`.",
        ),
        "rules": attr.label_list(allow_files = [".xml"], doc = "Aliases and marshal rules."),
        "stripped": attr.label_list(allow_files = _ASSEMBLY, doc = "The Player's assemblies."),
        "system_references": attr.bool(doc = "Whether to look in the installed Mono's class library."),
        "_zmeta": attr.label(default = _BUILDER, executable = True, cfg = _BUILDER_CONFIGURATION),
    },
)
