#include "builder/metadata/members.h"

#include "builder/metadata/types.h"

namespace zmeta::metadata {

TypeDef Field::declaring_type() const { return Owner<TypeDef>("FieldList"); }
TypeDef MethodDef::declaring_type() const { return Owner<TypeDef>("MethodList"); }

}  // namespace zmeta::metadata
