// The vocabulary of teaching: facts, techniques and steps. The words for them are in Python.
#pragma once

#include <vector>

namespace lampline::teaching {

enum Level { kEasy, kMedium, kHard, kExpert, kExtreme };

// A variable with a value. `literal ^ 1` is its opposite.
using Literal = int;
constexpr Literal literal_of(int variable, bool value) { return 2 * variable + value; }
constexpr int variable_of(Literal literal) { return literal >> 1; }
constexpr bool value_of(Literal literal) { return literal & 1; }

struct Technique {
  const char* name;
  Level level;
  bool obvious = false;  // A player sees it without being told, so it is no hint.
};

inline constexpr Technique kGiven{"given", kEasy, true}, kSuppose{"suppose", kEasy};
inline constexpr Technique kWhatIf{"what-if", kExpert}, kEitherWay{"either-way", kExpert};
inline constexpr Technique kNestedWhatIf{"nested-what-if", kExtreme};

// One piece of a pattern. What its numbers mean is up to the technique.
struct Part {
  int anchor, amount;
  std::vector<int> cells;
};

struct Step {
  const Technique* technique = nullptr;
  int anchor = -1;  // The cell at which the technique applies.
  std::vector<Literal> conclusions = {};
  std::vector<Literal> premises = {};  // Kept for steps that can be in a chain, and for what-ifs.
  std::vector<Part> parts = {};
  std::vector<Step> chain = {};
  int size = 0;  // How much there is to take in: the premises, a pattern's cells, or a chain's steps.
};

}  // namespace lampline::teaching
