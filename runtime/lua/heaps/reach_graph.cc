#include "runtime/lua/heaps/reach_graph.h"

#include <algorithm>
#include <utility>

namespace zmeta::lua {

ReachGraph::Node ReachGraph::AddNode(Summary target) {
  nodes_.push_back({kNone, target});
  return static_cast<Node>(nodes_.size() - 1);
}

void ReachGraph::AddEdge(Node from, Node to) {
  edges_.push_back({to, nodes_[from].first_edge});
  nodes_[from].first_edge = static_cast<uint32_t>(edges_.size() - 1);
}

// Tarjan's search for strongly connected components, which finds each after all that it reaches.
void ReachGraph::Summarize() {
  struct Visit {
    Node node;
    uint32_t edge;
    uint32_t place;  // In `open`.
  };
  constexpr uint32_t kUnseen = kNone - 1;
  constexpr uint32_t kDone = kNone;
  std::vector<Visit> path;
  std::vector<Node> open;                                // Those whose component is not yet known.
  std::vector<uint32_t> lowest(nodes_.size(), kUnseen);  // The first place there that each reaches.
  std::vector<Node> last_taker(target_count_, kNone);
  const auto enter = [&](Node node) {
    lowest[node] = static_cast<uint32_t>(open.size());
    path.push_back({node, nodes_[node].first_edge, lowest[node]});
    open.push_back(node);
  };

  for (Node start = 0; start < nodes_.size(); ++start) {
    if (lowest[start] == kUnseen) enter(start);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.edge != kNone) {
        const Edge& edge = edges_[visit.edge];
        if (lowest[edge.to] == kUnseen) {
          enter(edge.to);  // The search comes back to this edge afterwards.
        } else {
          lowest[visit.node] = std::min(lowest[visit.node], lowest[edge.to]);
          visit.edge = edge.next;
        }
        continue;
      }
      if (lowest[visit.node] == visit.place) {
        const auto component = std::span(open).subspan(visit.place);
        SummarizeComponent(component, last_taker);
        for (const Node node : component) lowest[node] = kDone;
        open.resize(visit.place);
      }
      path.pop_back();
    }
  }
}

void ReachGraph::SummarizeComponent(std::span<const Node> component,
                                    std::vector<Node>& last_taker) {
  const size_t start = members_.size();
  const auto take = [&](Node node) {
    const Summary summary = nodes_[node].summary;
    if (summary != kNothing && std::exchange(last_taker[summary], component[0]) != component[0]) {
      members_.push_back(summary);
    }
  };
  for (const Node node : component) {
    take(node);
    for (uint32_t i = nodes_[node].first_edge; i != kNone; i = edges_[i].next) take(edges_[i].to);
  }

  Summary summary = kNothing;
  if (members_.size() == start + 1) {
    summary = members_.back();
    members_.pop_back();
  } else if (members_.size() > start) {
    summary = end_of_groups();
    ends_.push_back(static_cast<uint32_t>(members_.size()));
    last_taker.push_back(kNone);
  }
  for (const Node node : component) nodes_[node].summary = summary;
}

std::span<const ReachGraph::Summary> ReachGraph::MembersOf(Summary group) const {
  const uint32_t index = group - target_count_;
  const uint32_t start = index == 0 ? 0 : ends_[index - 1];
  return std::span(members_).subspan(start, ends_[index] - start);
}

std::vector<bool> ReachGraph::FindReached(std::vector<Node> sources) const {
  std::vector<bool> is_reached(nodes_.size());
  while (!sources.empty()) {
    const Node node = sources.back();
    sources.pop_back();
    if (is_reached[node]) continue;
    is_reached[node] = true;
    for (uint32_t i = nodes_[node].first_edge; i != kNone; i = edges_[i].next) {
      sources.push_back(edges_[i].to);
    }
  }
  return is_reached;
}

}  // namespace zmeta::lua
