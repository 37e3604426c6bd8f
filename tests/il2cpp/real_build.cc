#include "tests/il2cpp/real_build.h"

#include "runtime/host/il2cpp/il2cpp_host.h"
#include "tests/conformance/test_host.h"

namespace zmeta::host {
namespace {

// GoogleTest ends a test quietly on this exception.
[[noreturn]] void SkipForLackOf(const std::string& name) {
  [&] { GTEST_SKIP() << "the Player lacks " << name; }();
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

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

void RealBuild::SetUp() {
  StartTestHost();
  host_ = NewIl2CppHost(library());
}

Class* RealBuild::Find(const std::string& name, const char* assembly) {
  const size_t dot = name.rfind('.');
  Class* klass = host_->FindClass(host_->FindAssembly(assembly),
                                  {name.substr(0, dot).c_str(), &name[dot + 1], nullptr, 0});
  if (klass == nullptr && name.starts_with("System.")) SkipForLackOf(name);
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
  const std::string owner = FullNameOf(*host_, klass);
  if (owner.starts_with("System.")) SkipForLackOf(owner + "." + signature);
  throw std::logic_error(owner + " has no " + signature);
}

void RealBuild::NeedFullSharing() {
  if (!SettingOf("ZMETA_TEST_HOST_SHARES_NO_GENERICS").empty()) {
    SkipForLackOf("full generic sharing");
  }
}

Object* RealBuild::String(std::u16string_view text) {
  Object* string = nullptr;
  host_->NewString(text, &string);
  return string;
}

Class* RealBuild::ClassOf(Object* object) { return host_->Identify(&object, &object).klass; }

}  // namespace zmeta::host
