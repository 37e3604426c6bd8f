#include "schema/build_stamp.h"

#include <algorithm>
#include <cassert>

#include "schema/hash.h"

namespace zmeta {
namespace {

constexpr std::u16string_view kMarker = u"zmeta build stamp 1:";
constexpr std::u16string_view kDigits = u"0123456789abcdef";
constexpr char16_t kFiller = u'-';
constexpr size_t kEntryLength = 16;
constexpr size_t kTextLength = kMarker.size() + BuildStamp::kMaxAssemblies * kEntryLength;

// The entry's high half is the name's hash, so that the entries of one name lie together.
uint64_t EntryOf(std::string_view assembly, const fb::Mvid& mvid) {
  const uint64_t build = HashBytes({reinterpret_cast<const uint8_t*>(&mvid), sizeof mvid});
  return ToInteger(fb::Digest(static_cast<uint32_t>(build), HashName(assembly)));
}

bool HasLowerName(uint64_t left, uint64_t right) {
  return ToDigest(left).high() < ToDigest(right).high();
}

}  // namespace

std::optional<BuildStamp> BuildStamp::Parse(std::u16string_view text) {
  if (!text.starts_with(kMarker) || text.size() > kTextLength ||
      (text.size() - kMarker.size()) % kEntryLength != 0) {
    return std::nullopt;
  }
  BuildStamp stamp;
  for (text.remove_prefix(kMarker.size()); !text.empty() && text.front() != kFiller;
       text.remove_prefix(kEntryLength)) {
    uint64_t entry = 0;
    for (const char16_t digit : text.substr(0, kEntryLength)) {
      const size_t value = digit < u'a' ? digit - u'0' : digit - u'a' + 10;
      if (value >= kDigits.size() || kDigits[value] != digit) return std::nullopt;
      entry = entry << 4 | value;
    }
    stamp.entries_.push_back(entry);
  }
  if (!std::is_sorted(stamp.entries_.begin(), stamp.entries_.end())) return std::nullopt;
  return stamp;
}

std::u16string BuildStamp::ToText() const {
  assert(entries_.size() <= kMaxAssemblies);
  std::u16string text(kMarker);
  for (const uint64_t entry : entries_) {
    const std::string digits = ToString(ToDigest(entry));
    text.append(digits.begin(), digits.end());
  }
  text.resize(kTextLength, kFiller);
  return text;
}

size_t BuildStamp::length_without_filler() const {
  return kMarker.size() + entries_.size() * kEntryLength;
}

void BuildStamp::Add(std::string_view assembly, const fb::Mvid& mvid) {
  const uint64_t entry = EntryOf(assembly, mvid);
  entries_.insert(std::upper_bound(entries_.begin(), entries_.end(), entry), entry);
}

BuildStamp::Verdict BuildStamp::Judge(std::string_view assembly, const fb::Mvid& mvid) const {
  const uint64_t entry = EntryOf(assembly, mvid);
  // Two names may share a hash, so any entry of that hash can confirm the build.
  const auto [first, last] =
      std::equal_range(entries_.begin(), entries_.end(), entry, HasLowerName);
  if (first == last) return Verdict::kNotListed;
  return std::find(first, last, entry) != last ? Verdict::kSameBuild : Verdict::kOtherBuild;
}

}  // namespace zmeta
