# Writes builder_version.cc with the value that builder/planner/BUILD gives the same sources. The kit
# does not carry that file, so that a builder which is patched in the kit has a version of its own.
#   cmake -D ROOT=KIT -D OUTPUT=FILE -P builder_version.cmake
file(GLOB sources "${ROOT}/builder/metadata/*" "${ROOT}/builder/planner/*"
     "${ROOT}/builder/planner/assemblies/*" "${ROOT}/builder/writer/*" "${ROOT}/schema/*"
     "${ROOT}/platform/error.h" "${ROOT}/platform/text.*")
list(FILTER sources INCLUDE REGEX "\\.(cc|h|fbs)$")
list(FILTER sources EXCLUDE REGEX "_generated\\.h$")

set(hashes)
foreach(source IN LISTS sources)
  file(READ "${source}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 hash "${text}")
  list(APPEND hashes "${hash}\n")
endforeach()
list(SORT hashes)
list(JOIN hashes "" listing)
string(SHA256 hash "${listing}")
string(SUBSTRING "${hash}" 0 16 BUILDER_VERSION)

# This leaves the file alone unless its text changes.
configure_file("${ROOT}/builder/planner/builder_version.cc.in" "${OUTPUT}" @ONLY)
