# Bazel rules for what is not C++: FlatBuffers schemas, C#, IL and embedded files.
