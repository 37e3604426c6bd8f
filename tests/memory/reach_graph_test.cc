#include "runtime/lua/heaps/reach_graph.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace zmeta::lua {
namespace {

using Targets = std::set<ReachGraph::Summary>;

Targets Expand(const ReachGraph& graph, ReachGraph::Summary summary) {
  if (summary == ReachGraph::kNothing) return {};
  if (summary < graph.first_group()) return {summary};
  Targets targets;
  for (const ReachGraph::Summary member : graph.MembersOf(summary)) {
    EXPECT_LT(member, summary);
    targets.merge(Expand(graph, member));
  }
  return targets;
}

TEST(ReachGraph, SummariesAgreeWithASearchFromEachNode) {
  constexpr uint32_t kNodes = 24;
  constexpr uint32_t kTargets = 8;  // The first nodes are these.
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    ReachGraph graph(kTargets);
    for (uint32_t i = 0; i < kNodes; ++i) graph.AddNode(i < kTargets ? i : ReachGraph::kNothing);
    for (int i = 0; i < round % 50; ++i) graph.AddEdge(random() % kNodes, random() % kNodes);
    graph.Summarize();
    for (uint32_t node = 0; node < kNodes; ++node) {
      const std::vector<bool> is_reached = graph.FindReached({node});
      Targets reached;
      for (uint32_t target = 0; target < kTargets; ++target) {
        if (is_reached[target]) reached.insert(target);
      }
      ASSERT_EQ(Expand(graph, graph.SummaryOf(node)), reached) << "in round " << round;
    }
  }
}

// Listing the targets of each link would take quadratic space.
TEST(ReachGraph, AChainWithATargetAtEachLinkStaysLinear) {
  constexpr uint32_t kLength = 100'000;
  ReachGraph graph(kLength);
  for (uint32_t i = 0; i < kLength; ++i) graph.AddNode(i);
  for (uint32_t i = 1; i < kLength; ++i) graph.AddEdge(i - 1, i);
  graph.Summarize();
  ASSERT_EQ(graph.end_of_groups() - graph.first_group(), kLength - 1);
  for (uint32_t group = graph.first_group(); group < graph.end_of_groups(); ++group) {
    ASSERT_EQ(graph.MembersOf(group).size(), 2);
  }
}

}  // namespace
}  // namespace zmeta::lua
