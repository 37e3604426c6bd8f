// Sums up which *targets* each node of a graph reaches, in time and space that are linear.
//
// A node's *summary* is nothing, or a target, or a *group* of other summaries. The nodes of a cycle
// share one, and so does a node with its only successor that reaches anything.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace zmeta::lua {

class ReachGraph {
 public:
  using Node = uint32_t;
  // The targets are numbered from 0, and the groups after them.
  using Summary = uint32_t;
  static constexpr Summary kNothing = UINT32_MAX;

  explicit ReachGraph(uint32_t target_count) : target_count_(target_count) {}

  Node AddNode(Summary target = kNothing);
  void AddEdge(Node from, Node to);
  // Call this once, after the last of those two and before any of the rest.
  void Summarize();

  Summary SummaryOf(Node node) const { return nodes_[node].summary; }
  Summary first_group() const { return target_count_; }
  Summary end_of_groups() const { return target_count_ + static_cast<uint32_t>(ends_.size()); }
  // Each of them is less than the group itself.
  std::span<const Summary> MembersOf(Summary group) const;

  // For each node, whether one of the sources is it or reaches it.
  std::vector<bool> FindReached(std::vector<Node> sources) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct NodeRecord {
    uint32_t first_edge;
    Summary summary;  // Until the node is summarized, this is only its own target.
  };
  struct Edge {
    Node to;
    uint32_t next;
  };

  // `last_taker` tells for each summary the first node of the last component that took it.
  void SummarizeComponent(std::span<const Node> component, std::vector<Node>& last_taker);

  uint32_t target_count_;
  std::vector<NodeRecord> nodes_;
  std::vector<Edge> edges_;
  std::vector<Summary> members_;  // Those of all the groups.
  std::vector<uint32_t> ends_;    // Where each group's end.
};

}  // namespace zmeta::lua
