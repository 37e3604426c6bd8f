"""Writes the word trampolines that calls.h describes. They need `calli`, which C# lacks."""

# The field is for StaticRoots. It lies here because every state loads this assembly anyway.
_ASSEMBLY = """\
.assembly extern mscorlib {{ .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }}
.assembly ZMeta.Trampolines {{ .ver 1:0:0:0 }}
.class public abstract sealed ZMeta.Trampolines extends [mscorlib]System.Object {{
.field private static object roots
{methods}
}}
"""

# A void method leaves junk in `result`, which nobody reads. An abort is cancelled because it would
# otherwise be thrown again at the end of the handler, into native frames.
_METHOD = """\
.method static bool Call{count}(native int callee, native int arguments, native int result) {{
  .maxstack 12
  .locals init (object thrown)
  .try {{
    ldarg.2
{loads}
    ldarg.0 sizeof native int add ldind.i
    calli native int({words})
    stind.i
    leave returned
  }} catch [mscorlib]System.Object {{
    stloc.0
    ldloc.0 isinst [mscorlib]System.Threading.ThreadAbortException brfalse report
    call void [mscorlib]System.Threading.Thread::ResetAbort()
  report:
    leave threw
  }}
returned:
  ldc.i4.1 ret
threw:
  ldarg.2 ldloc.0 stind.ref
  ldc.i4.0 ret
}}
"""

_LOAD = "    ldarg.1 sizeof native int ldc.i4 {} mul add ldind.i ldind.i"

def _word_trampolines_impl(ctx):
    methods = [
        _METHOD.format(
            count = count,
            loads = "\n".join([_LOAD.format(index) for index in range(count)]),
            words = ", ".join(["native int"] * count),
        )
        for count in range(ctx.attr.max_words + 1)
    ]
    ctx.actions.write(ctx.outputs.out, _ASSEMBLY.format(methods = "".join(methods)))

word_trampolines = rule(
    implementation = _word_trampolines_impl,
    doc = "IL source with a trampoline for each count of arguments up to max_words.",
    attrs = {
        "max_words": attr.int(mandatory = True),
        "out": attr.output(mandatory = True),
    },
)
