// Decides which of a type's own members can be bound, and describes them.
#pragma once

#include <unordered_map>
#include <vector>

#include "builder/planner/annotator.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/member.h"
#include "builder/planner/selection.h"

namespace zmeta::planner {

class MemberReader {
 public:
  MemberReader(Resolver& resolver, Selection& selection, Annotator& annotator)
      : resolver_(resolver), selection_(selection), annotator_(annotator) {}

  // Read on first use, from the assembly and never from its plan. The result stays where it is.
  const Declarations& DeclarationsOf(const Definition& type);

  // A type's own. A constraint that cannot be planned is left to the runtime to enforce.
  std::vector<GenericParameter> GenericParametersOf(const Definition& type);

 private:
  struct Accessor;
  using Accessors = std::unordered_map<uint32_t, Accessor>;  // By MethodDef row.

  static Accessors AccessorsOf(const Definition& type);
  static const Accessor* FindOwner(metadata::Field field, const Accessors& accessors);
  Declarations Read(const Definition& type);
  void NoteImplementation(const Definition& type, metadata::MethodDef method,
                          const Accessor* accessor, Declarations& declarations);
  bool IsWithinReach(const Definition& type, Access access, bool is_heritable);
  bool IsWanted(const Definition& type, std::string_view name, std::string_view owner_name);
  Member ReadField(const Definition& type, metadata::Field field, const Accessor* owner);
  Member ReadMethod(const Definition& type, metadata::MethodDef method, const Accessor* accessor);
  void ReadSignature(const Definition& type, metadata::MethodDef method, Member& member);
  void ReadParamRow(const Definition& type, metadata::MethodDef method, metadata::Param row,
                    Member& member);
  std::vector<GenericParameter> ReadGenericParameters(
      const metadata::Rows<metadata::GenericParam>& rows, const Context& context);

  Resolver& resolver_;
  Selection& selection_;
  Annotator& annotator_;
  std::unordered_map<const Definition*, Declarations> declarations_;
};

}  // namespace zmeta::planner
