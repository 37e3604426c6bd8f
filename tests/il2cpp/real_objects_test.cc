#include <thread>

#include "runtime/host/il2cpp/api.h"
#include "tests/conformance/test_host.h"
#include "tests/il2cpp/real_build.h"

namespace zmeta::host {
namespace {

class RealObjects : public RealBuild {
 protected:
  Object* Numbered(int number) {
    const std::string digits = std::to_string(number);
    return String(std::u16string(digits.begin(), digits.end()));
  }

  Object* NewArray(Class* element, uint32_t rank, const std::vector<Dimension>& dimensions) {
    Object* array = nullptr;
    host_->NewArray(host_->ArrayClass(element, rank), dimensions, &array);
    return array;
  }

  // Overwrites what has been freed.
  void MakeGarbage() {
    for (int i = 0; i < 10; ++i) String(u"junk");
  }
};

TEST_F(RealObjects, RootsKeepObjectsAndWeakOnesDoNot) {
  constexpr int kCount = 10'000;
  std::vector<Root> pinned;
  std::vector<Root> weak;
  for (int i = 0; i < kCount; ++i) {
    Object* kept = Numbered(i);
    Object* dropped = Numbered(i);
    pinned.push_back(host_->NewRoot(&kept, RootKind::kPinned));
    weak.push_back(host_->NewRoot(&dropped, RootKind::kWeak));
  }
  if (!host_->RunBetweenFrames([&] { host_->CollectGarbage(); })) host_->CollectGarbage();
  EndFrame();
  int collected = 0;
  for (int i = 0; i < kCount; ++i) {
    MakeGarbage();
    Object* object = nullptr;
    host_->ReadRoot(pinned[i], &object);
    ASSERT_EQ(TextOf(&object), std::to_string(i));
    host_->ReadRoot(weak[i], &object);
    collected += object == nullptr;
    host_->FreeRoot(pinned[i]);
    host_->FreeRoot(weak[i]);
  }
  EXPECT_GT(collected, kCount * 9 / 10);  // The collector is conservative.
}

// Whether a missing barrier loses an object depends on the collector's timing, so this watches the
// barrier itself.
TEST_F(RealObjects, EveryStoredReferenceGoesThroughTheBarrier) {
  static const auto kBarrier = il2cpp::api.gc_wbarrier_set_field;
  static std::vector<void*> reported;
  Class* pair = Find("System.Collections.DictionaryEntry");
  auto* slots = reinterpret_cast<Object**>(ArrayElements(NewArray(pair, 0, {{0, 2}})));
  const std::array<Object*, 2> entry{Numbered(1), Numbered(2)};
  il2cpp::api.gc_wbarrier_set_field = [](Object* owner, void* place, void* value) {
    reported.push_back(place);
    kBarrier(owner, place, value);
  };
  host_->StoreStruct(slots, &entry, pair);
  host_->StoreReference(slots + 3, entry.data());
  il2cpp::api.gc_wbarrier_set_field = kBarrier;
  EXPECT_EQ(reported, (std::vector<void*>{slots, slots + 1, slots + 3}));
  EXPECT_EQ(std::vector(slots, slots + 4),
            (std::vector<Object*>{entry[0], entry[1], nullptr, entry[0]}));
}

TEST_F(RealObjects, Arrays) {
  Class* int32 = Find("System.Int32");
  Object* grid = NewArray(int32, 2, {{-1, 2}, {5, 3}});
  EXPECT_EQ(ArrayLength(grid), 6U);
  EXPECT_EQ(host_->DimensionOf(&grid, 0).lower_bound, -1);
  EXPECT_EQ(host_->DimensionOf(&grid, 1).length, 3U);
  Object* plain = NewArray(int32, 0, {{0, 4}});
  EXPECT_EQ(host_->DimensionOf(&plain, 0).length, 4U);
  EXPECT_EQ(FullNameOf(*host_, host_->ArrayClass(int32, 1)), "System.Int32[*]");
  EXPECT_TRUE(FailsWith("at most", [&] { NewArray(int32, 2, {{0, 1U << 30}, {0, 1U << 30}}); }));
  // IL2CPP throws a managed exception here.
  EXPECT_TRUE(FailsWith("Overflow", [&] { NewArray(int32, 2, {{0, 0}, {0, 1U << 31}}); }));
}

TEST_F(RealObjects, StaticFields) {
  Class* klass = Find("System.TimeSpan");
  Object* exception = nullptr;
  ASSERT_TRUE(host_->RunStaticConstructor(klass, &exception));
  Field* field = host_->FindField(klass, "MaxValue").field;
  int64_t original = 0;
  host_->ReadStatic(field, &original);
  EXPECT_EQ(original, INT64_MAX);
  const int64_t changed = 5;
  int64_t read = 0;
  host_->WriteStatic(field, &changed);
  host_->ReadStatic(field, &read);
  host_->WriteStatic(field, &original);
  EXPECT_EQ(read, changed);
}

TEST_F(RealObjects, AThreadStaticFieldBelongsToItsThread) {
  if (kOnWeb) GTEST_SKIP() << "the web has no threads";
  Field* field = host_->FindField(Find("System.Text.StringBuilderCache"), "t_cachedInstance").field;
  Object* builder = New(Find("System.Text.StringBuilder"), "()").object();
  host_->WriteStatic(field, &builder);
  std::thread([&] {
    void* domain = reinterpret_cast<void* (*)()>(library().Find("il2cpp_domain_get"))();
    void* thread =
        reinterpret_cast<void* (*)(void*)>(library().Find("il2cpp_thread_attach"))(domain);
    Object* other = builder;
    host_->ReadStatic(field, &other);
    EXPECT_EQ(other, nullptr);
    reinterpret_cast<void (*)(void*)>(library().Find("il2cpp_thread_detach"))(thread);
  }).join();
  Object* read = nullptr;
  host_->ReadStatic(field, &read);
  EXPECT_EQ(read, builder);
}

}  // namespace
}  // namespace zmeta::host
