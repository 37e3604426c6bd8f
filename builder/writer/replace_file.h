#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace zmeta::writer {

// Gives a file these bytes in one step, unless it has them already. Makes its folder if need be.
void ReplaceFileWith(const std::filesystem::path& path, std::span<const uint8_t> bytes);

}  // namespace zmeta::writer
