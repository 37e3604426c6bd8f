// The floor of a first call: what cold.lua does with a list of "assembly type" lines, through
// Mono's embedding API and no binding.  mono_alone LIST
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace {

struct Entry {
  std::string assembly;
  std::string type;
};

MonoImage* LoadImage(const std::string& assembly) {
  const std::string path =
      std::string(mono_assembly_getrootdir()) + "/mono/4.5/" + assembly + ".dll";
  MonoImageOpenStatus status = MONO_IMAGE_OK;
  MonoAssembly* loaded = mono_assembly_open(path.c_str(), &status);
  return loaded == nullptr ? nullptr : mono_assembly_get_image(loaded);
}

bool ConstructAndCall(MonoImage* image, const std::string& name, MonoMethod* method) {
  const size_t dot = name.rfind('.');
  MonoClass* type =
      mono_class_from_name(image, name.substr(0, dot).c_str(), name.substr(dot + 1).c_str());
  if (type == nullptr) return false;
  MonoMethod* constructor = mono_class_get_method_from_name(type, ".ctor", 0);
  if (constructor == nullptr || mono_class_is_valuetype(type) != 0) return false;

  MonoObject* object = mono_object_new(mono_domain_get(), type);
  if (object == nullptr) return false;
  MonoObject* exception = nullptr;
  mono_runtime_invoke(constructor, object, nullptr, &exception);
  if (exception != nullptr) return false;
  mono_runtime_invoke(mono_object_get_virtual_method(object, method), object, nullptr, &exception);
  return exception == nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<Entry> entries;
  std::ifstream list(argc == 2 ? argv[1] : "");
  for (Entry entry; list >> entry.assembly >> entry.type;) entries.push_back(entry);
  if (entries.empty()) {
    std::fputs("Usage: mono_alone LIST, a file of \"assembly type\" lines\n", stderr);
    return 2;
  }
  mono_config_parse(nullptr);
  mono_jit_init_version("mono_alone", "v4.0.30319");

  const std::clock_t start = std::clock();
  MonoMethod* method = mono_class_get_method_from_name(mono_get_object_class(), "GetHashCode", 0);
  std::map<std::string, MonoImage*> images = {{"mscorlib", mono_get_corlib()}};
  for (const Entry& entry : entries) {
    MonoImage*& image = images[entry.assembly];
    if (image == nullptr) image = LoadImage(entry.assembly);
    if (image == nullptr || !ConstructAndCall(image, entry.type, method)) {
      std::fprintf(stderr, "mono_alone: cannot construct and call %s\n", entry.type.c_str());
      return 1;
    }
  }
  const double milliseconds = static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC;
  std::printf("types %zu ms %.2f\n", entries.size(), milliseconds);
}
