#pragma once

namespace zmeta::host::il2cpp {

// Compares method_info.h and object_layout.h with what the running IL2CPP's own functions report.
// Throws, naming the first thing that is not where zmeta expects it.
void CheckLayout();

}  // namespace zmeta::host::il2cpp
