using System.Runtime.CompilerServices;

// The Editor reloads a saved script in each open state.
[assembly:InternalsVisibleTo("ZMeta.Unity.Editor")]
