#include "runtime/lua/heaps/cycles.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/host/guardian.h"
#include "runtime/lua/heaps/held_table.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/heaps/reach_graph.h"
#include "runtime/lua/vm/sifting.h"

namespace zmeta::lua {
namespace {

using Summary = ReachGraph::Summary;

// The unmarked part of Lua's heap. Its targets are the elements of the ObjectTable.
class UnmarkedGraph : public ReachGraph {
 public:
  struct Finalizable {
    vm::Collectable* object;
    Node node;
  };

  UnmarkedGraph(lua_State* L, const ObjectTable& objects, const HeldTable& held)
      : ReachGraph(objects.size()), of_held_(held.size()) {
    for (uint32_t index = 0; index < objects.size(); ++index) {
      Instance* instance = objects.InstanceAt(index);
      vm::Collectable* userdata = instance ? vm::UnmarkedUserdata(instance) : nullptr;
      if (userdata == nullptr) continue;
      instances_.push_back(instance);
      NodeOf(userdata, index);
    }
    if (instances_.empty()) return;

    for (uint32_t index = 0; index < held.size(); ++index) {
      if (vm::Collectable* value = vm::Unmarked(held.ValueAt(index)))
        of_held_[index] = NodeOf(value);
    }
    vm::ForEachUnmarkedFinalizable(L, [&](vm::Collectable* object) {
      finalizables_.push_back({object, NodeOf(object)});
    });
    FindReferences(L);
    Summarize();
    std::erase_if(finalizables_,
                  [&](const Finalizable& f) { return SummaryOf(f.node) == kNothing; });
  }

  const std::vector<Instance*>& instances() const { return instances_; }
  // Those that reach a C# object.
  const std::vector<Finalizable>& finalizables() const { return finalizables_; }
  std::optional<Node> NodeOfHeld(uint32_t index) const { return of_held_[index]; }
  Summary SummaryOfHeld(uint32_t index) const {
    return of_held_[index] ? SummaryOf(*of_held_[index]) : kNothing;
  }

 private:
  Node NodeOf(vm::Collectable* object, Summary target = kNothing) {
    if (const Node* known = nodes_.Find(object)) return *known;
    objects_.push_back(object);
    return nodes_.Set(arena_, object, AddNode(target));
  }

  void FindReferences(lua_State* L) {
    Node current = 0;
    vm::ReferenceFinder finder(L, [&](vm::Collectable* from, vm::Collectable* to) {
      const Node source = from == objects_[current] ? current : NodeOf(from);
      AddEdge(source, NodeOf(to));
    });
    finder.SearchMarkedWeakTables();
    for (; current < objects_.size(); ++current) finder.Search(objects_[current]);
  }

  Arena arena_;
  AddressMap<vm::Collectable, Node> nodes_;
  std::vector<vm::Collectable*> objects_;  // By node.
  std::vector<Instance*> instances_;
  std::vector<Finalizable> finalizables_;
  std::vector<std::optional<Node>> of_held_;
};

// One collection by C#, for which the graph is mirrored in an object[]. That has the object or the
// group for each summary, and then each entry's holder.
class Trial {
 public:
  // The objects of the summaries in `spared` stay reachable.
  Trial(host::Host& host, HeldTable& held, const UnmarkedGraph& graph, std::vector<Summary> spared)
      : host_(host), held_(held), graph_(graph), spared_(std::move(spared)) {}

  // Returns the entries whose holders were unreachable. Each is left with its holder all the same.
  std::vector<uint32_t> Run() {
    // The collector is conservative, and a stale word that points to the mirror keeps all of it.
    constexpr int kAttempts = 3;
    std::vector<uint32_t> unreachable;
    unreachable.reserve(held_.size());
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      Withdraw();
      host::ScrubStack(host::kDepthOfAllocating);
      host_.CollectGarbage();
      const bool was_valid = guardian_->WasAbandoned();
      Restore(unreachable);
      if (was_valid) break;
    }
    return unreachable;
  }

 private:
  // These two are not inlined, so that no reference stays in the frame of Run.
  [[gnu::noinline]] void Withdraw() {
    Object* mirror = nullptr;
    Object** places = host::NewObjectArray(host_, graph_.end_of_groups() + held_.size(), &mirror);
    for (Instance* instance : graph_.instances()) {
      host_.StoreReference(places + instance->table_index, instance->reference);
    }
    Object* group = nullptr;
    for (Summary summary = graph_.first_group(); summary < graph_.end_of_groups(); ++summary) {
      NewGroup(places, graph_.MembersOf(summary), &group);
      host_.StoreReference(places + summary, &group);
    }
    NewGroup(places, spared_, &group);
    guardian_.emplace(host_, &mirror);

    // Nothing fails from here until the end of Restore.
    spared_root_ = host_.NewRoot(&group, host::RootKind::kPinned);
    for (uint32_t index = 0; index < held_.size(); ++index) {
      Object* holder = nullptr;
      if (held_.HasHolder(index)) held_.ReadHolder(index, &holder);
      if (holder == nullptr) continue;
      host_.StoreReference(places + graph_.end_of_groups() + index, &holder);
      if (const Summary summary = graph_.SummaryOfHeld(index); summary != ReachGraph::kNothing) {
        host_.StoreReference(&host::Holder::Of(holder).reach, places + summary);
      }
    }
    for (Instance* instance : graph_.instances()) *instance->reference = nullptr;
    host::KeepPinned(mirror);
  }

  [[gnu::noinline]] void Restore(std::vector<uint32_t>& unreachable) {
    Object* mirror = nullptr;
    guardian_->ReadWard(&mirror);
    Object** places = host::ElementsOf(mirror);
    for (Instance* instance : graph_.instances()) {
      host_.StoreReference(instance->reference, places + instance->table_index);
    }
    unreachable.clear();
    for (uint32_t index = 0; index < held_.size(); ++index) {
      Object* holder = nullptr;
      host_.Pin(places + graph_.end_of_groups() + index, &holder);
      if (holder == nullptr) continue;
      host::Holder::Of(holder).reach = nullptr;
      if (!held_.HasDeadHolder(index)) continue;
      held_.SetHolder(index, &holder);
      unreachable.push_back(index);
    }
    // So a stale word that points to one of these cannot spoil the next trial.
    Object* spared = nullptr;
    host_.ReadRoot(spared_root_, &spared);
    for (Object* array : {mirror, spared}) {
      std::fill_n(host::ElementsOf(array), host::ArrayLength(array), nullptr);
    }
    host_.FreeRoot(spared_root_);
    guardian_.reset();
    host::KeepPinned(mirror);
  }

  void NewGroup(Object** places, std::span<const Summary> members, Object** result) {
    Object** element = host::NewObjectArray(host_, static_cast<uint32_t>(members.size()), result);
    for (const Summary member : members) host_.StoreReference(element++, places + member);
  }

  host::Host& host_;
  HeldTable& held_;
  const UnmarkedGraph& graph_;
  std::vector<Summary> spared_;
  host::Root spared_root_ = 0;
  std::optional<host::Guardian> guardian_;
};

class Sifter {
 public:
  Sifter(Environment& environment, lua_State* L)
      : host_(environment.host),
        objects_(environment.Get<ObjectTable>()),
        held_(environment.Get<HeldTable>()),
        L_(L) {}

  SiftOutcome Run(bool is_thorough) {
    held_.Sweep(L_, held_.size());
    KeepIf([&](uint32_t index) { return !held_.HasHolder(index); });
    objects_.WakeAll();  // A stale word may keep dormant objects, which no trial would notice.
    const UnmarkedGraph graph(L_, objects_, held_);
    const uint32_t count = held_.count();
    std::vector<uint32_t> to_finalize;
    if (is_thorough || MayHaveCycles(graph)) {
      ReleaseUnreachable(graph);
      to_finalize = FindFinalizableCycles(graph);
    }
    KeepIf([&](uint32_t index) {
      return !std::binary_search(to_finalize.begin(), to_finalize.end(), index);
    });
    return {held_.count() < count,
            std::any_of(graph.finalizables().begin(), graph.finalizables().end(),
                        [](const auto& each) { return !vm::IsMarked(each.object); })};
  }

  template <typename Condition>
  void KeepIf(Condition condition) {
    for (uint32_t index = 0; index < held_.size(); ++index) {
      if (condition(index)) vm::Keep(L_, held_.ValueAt(index));
    }
    vm::Spread(L_);
  }

 private:
  bool MayHaveCycles(const UnmarkedGraph& graph) const {
    for (uint32_t index = 0; index < held_.size(); ++index) {
      if (graph.SummaryOfHeld(index) != ReachGraph::kNothing) return true;
    }
    return false;
  }

  // What a Lua finalizer can reach is spared, so that it finds its objects and handlers whole.
  void ReleaseUnreachable(const UnmarkedGraph& graph) {
    std::vector<Summary> spared;
    for (const auto& each : graph.finalizables()) spared.push_back(graph.SummaryOf(each.node));
    for (const uint32_t index : Trial(host_, held_, graph, std::move(spared)).Run()) {
      held_.Release(L_, index);
    }
    held_.Sweep(L_, held_.size());
  }

  // That leaves the cycles through a finalizable value. A second trial finds their entries, which
  // stay held, but unmarked. So Lua runs those finalizers, and the next sifting frees the cycles.
  std::vector<uint32_t> FindFinalizableCycles(const UnmarkedGraph& graph) {
    if (graph.finalizables().empty()) return {};
    std::vector<ReachGraph::Node> held_nodes;
    for (uint32_t index = 0; index < held_.size(); ++index) {
      const auto node = graph.NodeOfHeld(index);
      if (node && held_.HasHolder(index)) held_nodes.push_back(*node);
    }
    const std::vector<bool> is_held = graph.FindReached(std::move(held_nodes));
    std::vector<Summary> spared;
    for (const auto& each : graph.finalizables()) {
      if (!is_held[each.node]) spared.push_back(graph.SummaryOf(each.node));
    }
    if (spared.size() == graph.finalizables().size()) return {};
    return Trial(host_, held_, graph, std::move(spared)).Run();
  }

  host::Host& host_;
  ObjectTable& objects_;
  HeldTable& held_;
  lua_State* L_;
};

}  // namespace

SiftOutcome SiftHeldValues(Environment& environment, lua_State* L, bool is_thorough) noexcept {
  Sifter sifter(environment, L);
  try {
    if (host::Guardian::IsAvailable(environment.host)) return sifter.Run(is_thorough);
  } catch (const std::exception&) {
    // The next sifting tries again.
  }
  sifter.KeepIf([](uint32_t /*index*/) { return true; });
  return {};
}

}  // namespace zmeta::lua
