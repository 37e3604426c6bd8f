# The tests that need no managed runtime, as one program for tools/cross to run on other systems.
get_filename_component(checkout ../.. ABSOLUTE)
set(googletest /usr/src/googletest)

file(GLOB tests CONFIGURE_DEPENDS ../platform/*.cc ../schema/*.cc ../il2cpp/*.cc)
list(FILTER tests EXCLUDE REGEX "/real_[^/]*$")
set(framework ${googletest}/googletest/src/gtest-all.cc ${googletest}/googlemock/src/gmock-all.cc
    ${googletest}/googlemock/src/gmock_main.cc)
set_source_files_properties(${framework} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
add_executable(host_free_tests ${tests} ${framework})
target_include_directories(host_free_tests PRIVATE "${checkout}")
target_include_directories(host_free_tests SYSTEM PRIVATE
  ${googletest}/googletest ${googletest}/googletest/include
  ${googletest}/googlemock ${googletest}/googlemock/include)
target_link_libraries(host_free_tests PRIVATE runtime common publishing lua)

# Loads the finished library as a game would.
add_executable(load_library load_library.cc)
target_link_libraries(load_library PRIVATE common)

# These halve the time of an unoptimized build. The Bazel build sees to missing includes.
set(headers <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <unordered_map> <vector> <flatbuffers/flatbuffers.h> <xxhash.h>)
target_precompile_headers(runtime PRIVATE ${headers})
target_precompile_headers(common REUSE_FROM runtime)
target_precompile_headers(zmeta PRIVATE ${headers})
target_precompile_headers(host_free_tests PRIVATE ${headers} <gmock/gmock.h>)
