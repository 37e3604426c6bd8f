#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <vector>

#include "builder/metadata/image.h"
#include "tests/metadata/describe.h"
#include "tests/metadata/find_row.h"

namespace zmeta::metadata {
namespace {

std::vector<uint8_t> ReadLibrary(const char* name) {
  const auto path = std::filesystem::path("/usr/lib/mono/4.5") / name;
  std::vector<uint8_t> bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

TEST(ClassLibrary, EveryRowIsReadableAndHasOneOwner) {
  for (const char* name : {"mscorlib.dll", "System.dll", "System.Core.dll", "mcs.exe"}) {
    SCOPED_TRACE(name);
    const auto bytes = ReadLibrary(name);
    const auto image = Image::Open(bytes);
    Describe(*image);

    uint32_t fields = 0, methods = 0, properties = 0, events = 0, interfaces = 0;
    for (const TypeDef type : image->All<TypeDef>()) {
      fields += type.fields().size();
      methods += type.methods().size();
      properties += type.properties().size();
      events += type.events().size();
      interfaces += type.interfaces().size();
      for (const MethodDef method : type.methods()) ASSERT_TRUE(method.declaring_type() == type);
    }
    EXPECT_EQ(fields, image->All<Field>().size());
    EXPECT_EQ(methods, image->All<MethodDef>().size());
    EXPECT_EQ(properties, image->All<Property>().size());
    EXPECT_EQ(events, image->All<Event>().size());
    EXPECT_EQ(interfaces, image->All<InterfaceImpl>().size());
  }
}

TEST(ClassLibrary, KnownFactsOfMscorlib) {
  const auto bytes = ReadLibrary("mscorlib.dll");
  const auto image = Image::Open(bytes);
  EXPECT_EQ(image->assembly().name(), "mscorlib");
  EXPECT_NE(image->module().mvid(), Guid{});
  EXPECT_TRUE(image->All<AssemblyRef>().empty());
  EXPECT_FALSE(FindRow<TypeDef>(*image, "Object").extends());

  const auto int32 = FindRow<TypeDef>(*image, "Int32");
  EXPECT_EQ(image->NameOf(int32.extends()), (TypeName{"System", "ValueType"}));
  EXPECT_EQ(FindRow(int32.fields(), "MinValue").constant()->value().integer, INT32_MIN);

  const auto dictionary = FindRow<TypeDef>(*image, "Dictionary`2");
  EXPECT_EQ(Describe(*image, FindRow(dictionary.methods(), "TryGetValue").signature()),
            "instance bool(!0, !1&)");
  EXPECT_TRUE(FindAttribute(FindRow<TypeDef>(*image, "Span`1").custom_attributes(),
                            {"System.Runtime.CompilerServices", "IsByRefLikeAttribute"}));
}

TEST(ClassLibrary, AFacadeForwardsTypesAndTheirNestedTypes) {
  const auto bytes = ReadLibrary("Facades/System.Collections.dll");
  const auto image = Image::Open(bytes);
  const auto list = FindRow<ExportedType>(*image, "List`1");
  EXPECT_EQ(image->Get<AssemblyRef>(list.implementation()).name(), "mscorlib");

  std::set<std::string_view> nested;
  for (const ExportedType type : image->All<ExportedType>()) {
    if (type.implementation() == list.token()) nested.insert(type.name().name);
  }
  EXPECT_TRUE(nested.contains("Enumerator"));
}

}  // namespace
}  // namespace zmeta::metadata
