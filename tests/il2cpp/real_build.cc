#include "tests/il2cpp/real_build.h"

#include <optional>

#include "runtime/host/il2cpp/il2cpp_host.h"

namespace zmeta::host {
namespace {

std::optional<Library> started;

}  // namespace

void Outcome::RequireReturned() const {
  if (!returned) throw std::logic_error("the call threw " + thrown());
}

std::string Outcome::text() const {
  Object* string = object();
  return TextOf(&string);
}

std::string Outcome::thrown() const {
  if (returned) throw std::logic_error("the call did not throw");
  auto* exception = Load<Object*>(bytes.data());
  return DescribeException(*host, &exception);
}

void RealBuild::Start(const std::string& folder) {
  started = Library::Load(folder + "/GameAssembly.so");
  StartIl2Cpp(*started, folder + "/Data");
}

void RealBuild::SetUp() {
  if (!started) GTEST_SKIP() << "ZMETA_IL2CPP_BUILDS names no build";
  host_ = NewIl2CppHost(*started);
}

const Library& RealBuild::library() { return *started; }

Class* RealBuild::Find(const std::string& name, const char* assembly) {
  const size_t dot = name.rfind('.');
  Class* klass = host_->FindClass(host_->FindAssembly(assembly),
                                  {name.substr(0, dot).c_str(), &name[dot + 1], nullptr, 0});
  if (klass == nullptr) throw std::logic_error("this build has no " + name);
  return klass;
}

Class* RealBuild::Close(const std::string& name, const std::vector<Class*>& arguments) {
  return CloseClass(*host_, Find(name), arguments);
}

Method* RealBuild::MethodOf(Class* klass, const std::string& signature) {
  void* cursor = nullptr;
  while (Method* method = host_->NextMethod(klass, &cursor)) {
    const MethodSummary summary = host_->Summarize(method);
    std::string found = std::string(summary.name) + "(";
    if (!signature.starts_with(found)) continue;
    for (int i = 0; i < static_cast<int>(summary.parameter_count); ++i) {
      found += (i == 0 ? "" : ",") + host_->ParameterTypeName(method, i);
    }
    if (found + ")" == signature) return method;
  }
  throw std::logic_error("this build has no " + signature);
}

Object* RealBuild::String(std::u16string_view text) {
  Object* string = nullptr;
  host_->NewString(text, &string);
  return string;
}

Class* RealBuild::ClassOf(Object* object) { return host_->Identify(&object, &object).klass; }

}  // namespace zmeta::host
