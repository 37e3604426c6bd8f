#include "builder/tools/diff/rivals.h"

#include <algorithm>
#include <set>
#include <utility>

namespace zmeta::tools::diff {
namespace {

// So few are simply all compared.
constexpr size_t kFew = 32;

// Those of the type itself, its bases and its interfaces.
std::vector<std::string_view> AncestorNamesOf(const Type& type) {
  const Plan& plan = type.plan();
  std::vector<std::string_view> names{type.definition_name()};
  for (const uint32_t list : {type.record->lineage(), type.record->interfaces()}) {
    for (const uint32_t ref : plan.list(list))
      names.push_back(plan.string(plan.type_ref(ref).name()));
  }
  return names;
}

}  // namespace

Rivals::Rivals(const CaptureTest& test, Candidates all, std::vector<Member*> existing)
    : test_(test), existing_(std::move(existing)) {
  for (const Member* method : all) order_.emplace(method, order_.size());
  for (Member* method : existing_) {
    most_parameters_ = std::max<int>(most_parameters_, method->record->parameter_count());
    if (test.Comparable(*method) == nullptr) incomparable_.push_back(method);
  }
}

bool Rivals::Captures(Member& added, Member& existing) const {
  return &added != &existing &&
         test_.CouldCapture(added, existing, order_.at(&added) < order_.at(&existing));
}

Member* Rivals::FindLoser(Member& added) {
  const Member* closed = test_.Comparable(added);
  const bool compares_all = closed == nullptr || existing_.size() <= kFew;
  for (Member* method : compares_all ? existing_ : incomparable_) {
    if (Captures(added, *method)) return method;
  }
  if (compares_all) return nullptr;
  const int most = std::max<int>(most_parameters_, added.record->parameter_count()) + 1;
  for (int count = 0; count <= most; ++count) {
    for (const Form& form : FormsOf(*closed, count)) {
      if (Member* loser = Search(RootFor(count), added, form, 0, count)) return loser;
    }
  }
  return nullptr;
}

Rivals::Node& Rivals::RootFor(int count) {
  const auto [root, is_new] = roots_.try_emplace(count);
  for (size_t i = 0; is_new && i < existing_.size(); ++i) {
    const Member* closed = test_.Comparable(*existing_[i]);
    if (closed == nullptr) continue;
    for (const Form& form : FormsOf(*closed, count))
      root->second.entries.push_back({existing_[i], form});
  }
  return root->second;
}

void Rivals::Split(Node& node, int position, int count) const {
  node.taking_nil = std::make_unique<Node>();
  if (position == count) {
    // These all overlap the new overload alike. One that is not exact loses soonest, and after that
    // the last, which wins no tie.
    std::vector<Entry>& likeliest = node.taking_nil->entries;
    for (const Entry& entry : node.entries) {
      if (likeliest.size() < kFew && !entry.form.IsExactFor(count)) likeliest.push_back(entry);
    }
    for (const Entry& entry : std::span(node.entries).last(kFew)) likeliest.push_back(entry);
    node.entries = std::move(likeliest);
    return;
  }

  std::unordered_map<const Type*, Node*> by_type;
  for (const Entry& entry : node.entries) {
    Type& type = Unlifted(entry.form.TypeAt(position));
    Node*& child = by_type[&type];
    if (child == nullptr)
      child = node.branches.emplace_back(Branch{&type, std::make_unique<Node>()}).node.get();
    child->entries.push_back(entry);
    if (entry.form.TakesNilAt(position)) node.taking_nil->entries.push_back(entry);
  }
  for (const Branch& branch : node.branches) {
    Type& type = *branch.type;
    node.by_name[type.definition_name()].push_back(&branch);
    for (const std::string_view name : AncestorNamesOf(type))
      node.by_ancestor[name].push_back(&branch);
    if (test_.IsOpenToAnything(type)) node.open.push_back(&branch);
    if (test_.TakesPlainValues(type)) node.plain.push_back(&branch);
    if (type.kind == TypeKind::Interface) node.interfaces.push_back(&branch);
    if (CaptureTest::CanBeDerivedFrom(type)) node.derivable.push_back(&branch);
  }
}

Member* Rivals::Search(Node& node, Member& added, const Form& form, int position, int count) const {
  if (node.entries.size() > kFew && node.taking_nil == nullptr) Split(node, position, count);
  if (node.branches.empty()) {
    for (const Entry& entry : node.entries) {
      if (Captures(added, *entry.method)) return entry.method;
    }
    return nullptr;
  }

  Type& type = Unlifted(form.TypeAt(position));
  Member* loser = nullptr;
  std::set<const Branch*> seen;
  const auto enter = [&](const Branch* branch) {
    if (seen.insert(branch).second && test_.CouldShareValue(type, *branch->type)) {
      loser = Search(*branch->node, added, form, position + 1, count);
    }
    return loser != nullptr;
  };
  const auto enter_any = [&](const Branches& branches) {
    return std::ranges::any_of(branches, enter);
  };
  const auto enter_named = [&](const auto& lists, std::string_view name) {
    const auto found = lists.find(name);
    return found != lists.end() && enter_any(found->second);
  };
  const bool is_found =
      test_.IsOpenToAnything(type)
          ? std::ranges::any_of(node.branches, [&](const Branch& branch) { return enter(&branch); })
          : enter_any(node.open) || enter_named(node.by_ancestor, type.definition_name()) ||
                std::ranges::any_of(
                    AncestorNamesOf(type),
                    [&](std::string_view name) { return enter_named(node.by_name, name); }) ||
                (test_.TakesPlainValues(type) && enter_any(node.plain)) ||
                (CaptureTest::CanBeDerivedFrom(type) &&
                 enter_any(type.kind == TypeKind::Interface ? node.derivable : node.interfaces));
  if (is_found || !form.TakesNilAt(position)) return loser;
  return Search(*node.taking_nil, added, form, position + 1, count);
}

}  // namespace zmeta::tools::diff
