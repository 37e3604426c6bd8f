using System.Runtime.CompilerServices;
using UnityEngine.Scripting;

// No scene refers to this assembly, so the linker would otherwise drop it with its start-up code.
[assembly:AlwaysLinkAssembly]
[assembly:InternalsVisibleTo("ZMeta.Unity.Editor")]
