// Finds the overload that a new one could take calls from, without comparing it with each of
// thousands.
//
// For each number of arguments the overloads lie in a tree, which branches by the type at one
// position after another. A search enters only the branches that share some value with the new
// overload.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/tools/diff/capture.h"

namespace zmeta::tools::diff {

class Rivals {
 public:
  // `all` are a group's candidates in the plan's order, and `existing` those that it had before.
  Rivals(const CaptureTest& test, Candidates all, std::vector<Member*> existing);

  // Null if there is none.
  Member* FindLoser(Member& added);

 private:
  struct Entry {
    Member* method;
    Form form;
  };
  struct Node;
  struct Branch {
    Type* type;
    std::unique_ptr<Node> node;
  };
  using Branches = std::vector<const Branch*>;
  // All but its entries are made when it is first entered.
  struct Node {
    std::vector<Entry> entries;
    std::vector<Branch> branches;
    std::unique_ptr<Node> taking_nil;  // Null until then.
    // The branches again, by what could relate them to another type.
    std::unordered_map<std::string_view, Branches> by_name, by_ancestor;
    Branches open, plain, interfaces, derivable;
  };

  bool Captures(Member& added, Member& existing) const;
  Node& RootFor(int count);
  void Split(Node& node, int position, int count) const;
  Member* Search(Node& node, Member& added, const Form& form, int position, int count) const;

  const CaptureTest& test_;
  std::unordered_map<const Member*, size_t> order_;
  std::vector<Member*> existing_;
  std::vector<Member*> incomparable_;
  int most_parameters_ = 0;
  std::map<int, Node> roots_;
};

}  // namespace zmeta::tools::diff
