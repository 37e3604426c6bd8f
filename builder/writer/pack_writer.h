// The outputs of a build that lie outside its folder. Each is replaced in one step, and only if
// its bytes change.
#pragma once

#include <filesystem>

#include "builder/writer/output_folder.h"

namespace zmeta::writer {

// Both describe what the folder's published catalog lists.
void PublishPack(const OutputFolder& folder, const std::filesystem::path& path);
void PublishSetId(const OutputFolder& folder, const std::filesystem::path& path);

}  // namespace zmeta::writer
