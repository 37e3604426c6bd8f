using System.Runtime.CompilerServices;

[assembly:InternalsVisibleTo("ZMeta.Unity.Editor.Tests")]
