// Starts an IL2CPP Player with no engine, and calls Bench.Host.Main in its Host.dll:
//   il2cpp_main FOLDER [ARGUMENT...]
// It links neither Lua nor zmeta, so C# finds the process as a game's would be, and a peer's Player
// can be started in the same way.
#include <dlfcn.h>

#include <array>
#include <clocale>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>

namespace {

// IL2CPP's static destructors can crash or hang, so the process ends without them.
[[noreturn]] void Exit(int status) {
  std::fflush(nullptr);
  std::_Exit(status);
}

[[noreturn]] void Fail(const char* reason) {
  std::fprintf(stderr, "il2cpp_main: %s\n", reason);
  Exit(1);
}

class Player {
 public:
  explicit Player(const std::string& folder)
      : library_(dlopen((folder + "/GameAssembly.so").c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (library_ == nullptr) Fail(dlerror());
    Call<void>("il2cpp_set_data_dir", (folder + "/Data").c_str());
    Call<void>("il2cpp_set_config_dir", (folder + "/Data/etc").c_str());
    if (Call<int>("il2cpp_init", "bench") == 0) Fail("IL2CPP failed to start");
    // il2cpp_init adopts the environment's locale, which would change how Lua prints numbers.
    std::setlocale(LC_ALL, "C");
  }

  void RunMain(std::span<char*> words) const {
    std::array<void*, 1> arguments = {NewStrings(words)};
    void* exception = nullptr;
    Call("il2cpp_runtime_invoke", FindMain(), nullptr, arguments.data(), &exception);
    if (exception == nullptr) return;
    std::array<char, 4096> message{};
    Call<void>("il2cpp_format_exception", exception, message.data(), int{message.size()});
    Fail(message.data());
  }

 private:
  template <typename Result = void*, typename... Arguments>
  Result Call(const char* name, Arguments... arguments) const {
    void* function = dlsym(library_, name);
    if (function == nullptr) Fail(dlerror());
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  void* FindMain() const {
    void* assembly = Call("il2cpp_domain_assembly_open", Call("il2cpp_domain_get"), "Host");
    if (assembly == nullptr) Fail("the Player has no Host.dll; see //tests/benchmarks:player");
    void* image = Call("il2cpp_assembly_get_image", assembly);
    void* type = Call("il2cpp_class_from_name", image, "Bench", "Host");
    if (type == nullptr) Fail("the Player has no class Bench.Host");
    void* method = Call("il2cpp_class_get_method_from_name", type, "Main", 1);
    if (method == nullptr) Fail("the Player has no method Bench.Host.Main");
    return method;
  }

  void* NewStrings(std::span<char*> words) const {
    void* type = Call("il2cpp_class_from_name", Call("il2cpp_get_corlib"), "System", "String");
    void* array = Call("il2cpp_array_new", type, words.size());
    char* element = static_cast<char*>(array) + Call<uint32_t>("il2cpp_array_object_header_size");
    for (const char* word : words) {
      Call<void>("il2cpp_gc_wbarrier_set_field", array, element, Call("il2cpp_string_new", word));
      element += sizeof(void*);
    }
    return array;
  }

  void* library_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) Fail("Usage: il2cpp_main FOLDER [ARGUMENT...]");
  Player(argv[1]).RunMain({argv + 2, argv + argc});
  Exit(0);
}
