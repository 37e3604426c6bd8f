#pragma once

#include <cstdlib>

#include "runtime/host/host.h"

namespace zmeta::host {

// A runtime that has loaded no assembly, so that a Binder works from its plans alone.
class EmptyHost final : public Host {
 public:
  Assembly* FindAssembly(const char*) override { return nullptr; }
  std::string_view ExplainAbsence() const override { return "is absent"; }
  Class* FindCoreClass(const char*, const char*) override { return nullptr; }

  // Nothing that these take can have come from it.
  std::optional<Mvid> MvidOf(Assembly*) override { std::abort(); }
  Class* FindClass(Assembly*, const ClassName&) override { std::abort(); }
  Class* ArrayClass(Class*, uint32_t) override { std::abort(); }
  std::string QualifiedName(Class*) override { std::abort(); }
  bool IsValueType(Class*) override { std::abort(); }
  Class* BaseOf(Class*) override { std::abort(); }
  Class* NextInterface(Class*, void**) override { std::abort(); }
  ValueLayout LayoutOf(Class*) override { std::abort(); }
  bool IsAssignable(Class*, Class*) override { std::abort(); }
  Method* GuessMethod(Class*, uint32_t, uint32_t) override { std::abort(); }
  Method* NextMethod(Class*, void**) override { std::abort(); }
  MethodSummary Summarize(Method*) override { std::abort(); }
  TypeUse ParameterType(Method*, int) override { std::abort(); }
  std::string ParameterTypeName(Method*, int) override { std::abort(); }
  FieldSummary FindField(Class*, const char*) override { std::abort(); }
  Callee Prepare(Method*) override { std::abort(); }
  Callee PrepareOverride(Method*, Handle) override { std::abort(); }
  bool RunStaticConstructor(Class*, Object**) override { std::abort(); }
  void ReadStatic(Field*, void*) override { std::abort(); }
  void WriteStatic(Field*, const void*) override { std::abort(); }
  void NewObject(Class*, Object**) override { std::abort(); }
  void NewString(std::u16string_view, Object**) override { std::abort(); }
  void NewArray(Class*, std::span<const Dimension>, Object**) override { std::abort(); }
  Class* CallbackTargetClass(Class*) override { std::abort(); }
  void NewDelegate(Class*, Handle, const SizeQuery&, Object**) override { std::abort(); }
  Dimension DimensionOf(Handle, uint32_t) override { std::abort(); }
  Class* ClassOfObject(Object*) override { std::abort(); }
  Class* ClassOfTypeHandle(void*) override { std::abort(); }
  void* StaticPlace(Field*) override { std::abort(); }
  void NewBox(Class*, const void*, Object**) override { std::abort(); }
  Identity Identify(Handle, Object**) override { std::abort(); }
  void StoreReference(Object**, Handle) override { std::abort(); }
  void StoreStruct(void*, const void*, Class*) override { std::abort(); }
  Root NewRoot(Handle, RootKind) override { std::abort(); }
  void ReadRoot(Root, Object**) override { std::abort(); }
  void FreeRoot(Root) override { std::abort(); }
  size_t HeapSize() override { std::abort(); }
  void CollectGarbage() override { std::abort(); }
  void StartCollection() override { std::abort(); }
  bool ContinueCollection() override { std::abort(); }
  Class* FindOwnClass(const char*) override { std::abort(); }
  Field* FindRootsField() override { std::abort(); }
  void TypeObject(Class*, Object**) override { std::abort(); }
  Class* ClassOfTypeObject(Handle) override { std::abort(); }
  void MethodObject(Method*, Object**) override { std::abort(); }
  Method* MethodOfObject(Handle) override { std::abort(); }
};

}  // namespace zmeta::host
