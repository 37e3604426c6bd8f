// Turns the tokens and signatures of any assembly into Types, following references and forwarders.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "builder/metadata/image.h"
#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/type_directory.h"
#include "builder/planner/assemblies/type_pool.h"

namespace zmeta::planner {

// Where a signature stands, which decides what its tokens and generic parameters mean.
struct Context {
  const Definition& type;
  uint32_t method_arity = 0;
  // If only the xLua dialect meets the signature, it may mention Internal types.
  bool is_only_in_xlua = !type.is_in_both_dialects();
};

// All but DirectoryOf and AllowanceOf throw Unbindable for a type that is missing or that scripts
// cannot use.
class Resolver {
 public:
  explicit Resolver(TypeMarks marks) : marks_(std::move(marks)) {}

  TypePool& pool() { return pool_; }

  const TypeDirectory& DirectoryOf(const Assembly& assembly) { return StateOf(assembly).directory; }
  Allowance& AllowanceOf(const Assembly& assembly) { return StateOf(assembly).allowance; }

  // The definition that `assembly` gives for a name: its own, or the one that it forwards to.
  const Definition& Find(const Assembly& assembly, std::string_view full_name);

  // The type of a value: not void and not by-ref.
  const Type* Resolve(const metadata::TypeSig& signature, const Context& context);
  // The same, or void.
  const Type* ResolveResult(const metadata::TypeSig& signature, const Context& context);
  // An interface or a constraint.
  const Type* Resolve(metadata::Token token, const Context& context);
  // The direct base class, which need not be public. Null if there is none.
  const Type* ResolveBase(const Definition& derived);

  // Refuses a modreq whose meaning is unknown, as the specification demands.
  static void CheckModifiers(const metadata::TypeSig& signature);

 private:
  struct State {
    State(const Assembly& assembly, const TypeMarks& marks);

    Allowance allowance;
    TypeDirectory directory;
    // These fill as they are asked for.
    std::vector<const Definition*> type_refs;
    std::array<const Type*, static_cast<size_t>(fb::TypeKind::Object) + 1> primitives{};
  };

  State& StateOf(const Assembly& assembly);
  const Definition& DefinitionOf(const Assembly& user, metadata::Token token);
  const Definition& UsableDefinitionOf(metadata::Token token, const Context& context);
  const Type* Primitive(const Assembly& user, fb::TypeKind kind);
  const Type* Instantiate(const Definition& definition, TypeList arguments);
  TypeList ArgumentsOf(const metadata::TypeSig& instance, const Context& context);

  TypeMarks marks_;
  TypePool pool_;
  std::unordered_map<const Assembly*, State> states_;
};

}  // namespace zmeta::planner
