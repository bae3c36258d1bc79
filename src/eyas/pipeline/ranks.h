#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "eyas/io/json.h"

// Work shared between processes. Rank 0 leads: it runs the command as if it were alone, and sends
// the others an order wherever the work divides.

namespace eyas {

/// One rank's part of some numbered pieces of work.
struct Share {
  int rank = 0;
  int ranks = 1;

  int64_t first_of(int64_t count) const { return (count * rank + ranks - 1) / ranks; }
  int64_t size_of(int64_t count) const {
    return Share{rank + 1, ranks}.first_of(count) - first_of(count);
  }
};

/// The processes of one command. Every rank must make the same calls, in the same order.
class Ranks {
 public:
  virtual ~Ranks() = default;

  virtual Share share() const = 0;

  /// Returns the leader's `bytes`.
  virtual std::string broadcast(std::string bytes) = 0;

  /// Returns each rank's `bytes` to the leader.
  virtual std::vector<std::string> gather(const std::string& bytes) = 0;

  /// A rank that exits without this is taken to have failed, and all the others are stopped.
  virtual void part() = 0;
};

/// Runs `command` on the leader, with the other ranks at the call of `share_out` meanwhile.
void lead(Ranks& ranks, const std::function<void()>& command);

/// On any other rank, carries out the leader's orders until its command ends.
void follow(Ranks& ranks, const std::function<Json(const Json& order, Share)>& carry_out);

/// Does `own` while the other ranks carry out `order`, and returns all their results by rank.
/// Without ranks, or within work that is shared out already, `own` is given the whole.
std::vector<Json> share_out(const Json& order, const std::function<Json(Share)>& own);

}  // namespace eyas
