// Members as text, straight from an assembly's rows. Nothing is resolved, so this works for members
// that cannot be planned and for assemblies whose references are out of reach.
#pragma once

#include <string>

#include "builder/metadata/image.h"
#include "builder/planner/assemblies/type_directory.h"

namespace zmeta::planner {

// "(System.Int32&,T[])", as in a method's signature key.
std::string SpellParameters(const metadata::Image& image, metadata::MethodDef method);

// "System.Collections.Generic.List`1[System.String]". Generic parameters are numbered.
std::string SpellType(const metadata::Image& image, const metadata::TypeSig& type);

// For messages: "Game.Shop.Buy(System.Int32)". Takes a TypeDef, Field, Property or MethodDef.
std::string DescribeMember(const Definition& type, metadata::Token member);

// Text that is equal for the same member in two builds of an assembly, and for no other member.
std::string IdentifyMember(const metadata::Image& image, metadata::Token field_or_method);

}  // namespace zmeta::planner
