// What the fuzz targets need in order to give their input to code that reads files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace zmeta::fuzz {

// Empties this process's folder, which is removed at exit, and returns the one file then in it.
std::filesystem::path SaveInput(std::string_view file_name, std::span<const uint8_t> bytes);

// Ends the run, so that libFuzzer keeps the input.
[[noreturn]] void ReportFinding(std::string_view what);

}  // namespace zmeta::fuzz
