# Builds libzmeta, and on desktop systems zmeta, from the source kit: see docs/platforms.md.
# The kit has the generated files and the libraries, so this does not work in a checkout.
cmake_minimum_required(VERSION 3.21)
project(zmeta C CXX)

set(ZMETA_CHECKS "" CACHE PATH "A folder of tests to build too")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# As in the Bazel build, asserts stay on.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_C_FLAGS_RELEASE -O2)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM third_party/include third_party/pugixml third_party/lua_private third_party)
add_compile_definitions(XXH_INLINE_ALL)
find_package(Threads REQUIRED)
link_libraries(Threads::Threads ${CMAKE_DL_LIBS})

if(WIN32)
  set(system windows)
  add_compile_definitions(_WIN32_WINNT=0x0A00 "ZMETA_API=__declspec(dllexport)")
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(-static LINKER:--wrap=mbrtowc) # See platform/windows_paths.cc.
  set(lua_system LUA_BUILD_AS_DLL)
else()
  set(system posix)
  set(lua_system LUA_USE_POSIX LUA_USE_DLOPEN)
endif()

file(GLOB lua_sources third_party/lua_private/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/luac?\\.c$")
add_library(lua OBJECT ${lua_sources})
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3 "$<IF:$<PLATFORM_ID:iOS>,LUA_USE_IOS,${lua_system}>")

file(GLOB common_sources CONFIGURE_DEPENDS schema/*.cc schema/model/*.cc platform/mapped_file.cc
     platform/file_names.cc platform/text.cc platform/${system}.cc platform/${system}_process.cc platform/${system}_paths.cc)
add_library(common OBJECT ${common_sources})

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.cc)
add_library(runtime OBJECT ${runtime_sources})

# All that can be compiled without a linker for the system.
add_custom_target(libzmeta_objects)
add_dependencies(libzmeta_objects runtime common)

if(IOS)
  add_library(libzmeta STATIC)
  target_compile_definitions(runtime PRIVATE ZMETA_IL2CPP_STATIC)
else()
  add_library(libzmeta SHARED)
endif()
target_link_libraries(libzmeta PRIVATE runtime common lua)
set_target_properties(libzmeta PROPERTIES OUTPUT_NAME zmeta)
if(WIN32)
  set_target_properties(libzmeta PROPERTIES PREFIX "")
elseif(APPLE)
  foreach(prefix zmeta lua luaL luaopen)
    target_link_options(libzmeta PRIVATE "LINKER:-exported_symbol,_${prefix}_*")
  endforeach()
else()
  target_link_options(libzmeta PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic-functions
                      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/runtime/api/exports.map")
endif()
if(ANDROID)
  # For devices with pages of 16 KB.
  target_link_options(libzmeta PRIVATE LINKER:-z,max-page-size=16384)
endif()

if(NOT ANDROID AND NOT IOS)
  file(GLOB_RECURSE builder_sources CONFIGURE_DEPENDS builder/*.cc)
  add_library(publishing OBJECT platform/${system}_publishing.cc)
  set(version_source "${PROJECT_BINARY_DIR}/builder_version.cc")
  add_custom_target(builder_version
    COMMAND "${CMAKE_COMMAND}" -D "ROOT=${PROJECT_SOURCE_DIR}" -D "OUTPUT=${version_source}"
            -P "${PROJECT_SOURCE_DIR}/builder_version.cmake"
    BYPRODUCTS "${version_source}" VERBATIM)
  add_executable(zmeta ${builder_sources} "${version_source}" third_party/pugixml/pugixml.cpp)
  add_dependencies(zmeta builder_version)
  target_link_libraries(zmeta PRIVATE common publishing)
endif()

if(ZMETA_CHECKS)
  add_subdirectory("${ZMETA_CHECKS}" checks)
endif()
