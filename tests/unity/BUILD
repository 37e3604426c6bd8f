load("//tools/rules:csharp.bzl", "csharp_binary", "csharp_library")

package(default_testonly = True)

csharp_library(
    name = "engine_double",
    srcs = ["doubles/UnityEngine.cs"],
    out = "UnityEngine.CoreModule.dll",
)

csharp_library(
    name = "editor_api_double",
    srcs = ["doubles/UnityEditor.cs"],
    out = "UnityEditor.CoreModule.dll",
    deps = [":engine_double"],
)

csharp_library(
    name = "android_module_double",
    srcs = ["doubles/UnityEditor.Android.cs"],
    out = "UnityEditor.Android.Extensions.dll",
)

csharp_library(
    name = "windows_module_double",
    srcs = ["doubles/UnityEditor.WindowsStandalone.cs"],
    out = "UnityEditor.WindowsStandalone.Extensions.dll",
)

csharp_library(
    name = "pipeline_double",
    srcs = ["doubles/Unity.CompilationPipeline.Common.cs"],
    out = "Unity.CompilationPipeline.Common.dll",
)

csharp_binary(
    name = "post_processor_double",
    srcs = ["doubles/PostProcessorDouble.cs"],
    out = "PostProcessorDouble.exe",
    deps = [":pipeline_double"],
)

cc_binary(
    name = "zmeta_plans_jslib.so",
    srcs = ["doubles/zmeta_plans_jslib.c"],
    linkshared = True,
)

csharp_library(
    name = "test_framework_double",
    srcs = ["doubles/UnityEngine.TestRunner.cs"],
    out = "UnityEngine.TestRunner.dll",
)

csharp_library(
    name = "editor_test_framework_double",
    srcs = ["doubles/UnityEditor.TestRunner.cs"],
    out = "UnityEditor.TestRunner.dll",
)

csharp_library(
    name = "hybridclr_double",
    srcs = ["doubles/HybridCLR.cs"],
    out = "HybridCLR.Editor.dll",
    deps = [":editor_api_double"],
)

csharp_binary(
    name = "editor_double",
    srcs = [
        "doubles/EditorDouble.cs",
        "doubles/SceneDouble.cs",
        "doubles/TestRunnerDouble.cs",
    ],
    out = "EditorDouble.exe",
    deps = [
        ":editor_api_double",
        ":engine_double",
        "//runtime/managed:ZLua",
    ],
)

csharp_binary(
    name = "player_double",
    srcs = [
        "doubles/PlayerDouble.cs",
        "doubles/SceneDouble.cs",
        "doubles/TestRunnerDouble.cs",
    ],
    out = "PlayerDouble.exe",
    deps = [
        ":engine_double",
        "//runtime/managed:ZLua",
    ],
)

csharp_binary(
    name = "list_methods",
    srcs = ["ListMethods.cs"],
    out = "ListMethods.exe",
)

csharp_binary(
    name = "list_references",
    srcs = ["ListReferences.cs"],
    out = "ListReferences.exe",
)

filegroup(
    name = "package_parts",
    srcs = [
        "doubles/compiler.py",
        "unity_project.py",
        ":pipeline_double",
        "//builder/cli:zmeta",
        "//runtime/api:libzmeta.so",
        "//runtime/api:release/libzmeta.so",
        "//runtime/managed:sources",
        "//runtime/unity",
        "//third_party:cecil",
    ],
)

sh_test(
    name = "package_test",
    size = "small",
    srcs = ["package_test.py"],
    data = [
        ":list_methods",
        ":list_references",
        ":package_parts",
        "//runtime/binding:core_calls.cc",
        "//runtime/host:reflection.cc",
        "//runtime/host/mono:class_library_users",
        "//runtime/managed:ZLua",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
)

sh_test(
    name = "hooks_test",
    srcs = ["hooks_test.py"],
    data = [
        "Shop.cs",
        ":editor_double",
        ":package_parts",
        ":player_double",
        ":windows_module_double",
        ":zmeta_plans_jslib.so",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "reloading_test",
    srcs = ["reloading_test.py"],
    data = [
        ":editor_double",
        ":package_parts",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "compiling_test",
    srcs = ["compiling_test.py"],
    data = [
        ":android_module_double",
        ":editor_double",
        ":package_parts",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

filegroup(
    name = "tally",
    srcs = glob(["tally/**"]),
)

sh_test(
    name = "modules_test",
    srcs = ["modules_test.py"],
    data = [
        "doubles/zig.sh",
        ":editor_double",
        ":package_parts",
        ":player_double",
        ":tally",
        "//:docs/native.md",
        "//runtime/managed:ZLua",
        "//runtime/player:zmeta-player",
        "//tools/ports:library_sources",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "keeping_test",
    srcs = ["keeping_test.py"],
    data = [
        "Shop.cs",
        "TypeLists.cs",
        ":editor_double",
        ":package_parts",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "weaving_test",
    srcs = ["weaving_test.py"],
    data = [
        "Shop.cs",
        ":editor_double",
        ":package_parts",
        ":player_double",
        ":post_processor_double",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "hot_update_test",
    srcs = ["hot_update_test.py"],
    data = [
        "Quests.cs",
        "Shop.cs",
        ":editor_double",
        ":hybridclr_double",
        ":package_parts",
        ":player_double",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "carried_tests_test",
    srcs = ["carried_tests_test.py"],
    data = [
        "doubles/UnityEngine.cs",
        ":editor_double",
        ":editor_test_framework_double",
        ":package_parts",
        ":player_double",
        ":test_framework_double",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

sh_test(
    name = "tutorial_test",
    srcs = ["tutorial_test.py"],
    data = [
        ":editor_double",
        ":package_parts",
        ":player_double",
        "//:docs/tutorial.md",
    ],
    env = {"PYTHONDONTWRITEBYTECODE": "1"},
    tags = ["optimized_only"],
)

# Bazel does not know the compilers, so it must not reuse a result.
sh_test(
    name = "real_compilers_test",
    timeout = "eternal",
    srcs = ["real_compilers_test.py"],
    data = [
        "doubles/ndk_clang.sh",
        "doubles/web_player.cc",
        "doubles/xcrun.sh",
        ":editor_double",
        ":package_parts",
        ":tally",
        "//tools/ports:library_sources",
        "@zmeta_zig//:installed/run",
    ],
    env = {
        "PYTHONDONTWRITEBYTECODE": "1",
        "ZIG": "$(rootpath @zmeta_zig//:installed/run)",
    },
    tags = [
        "external",
        "manual",
        "no-sandbox",  # Zig keeps its own libraries in a cache.
    ],
)
